using System.Collections.Generic;

namespace UiHub.Ui
{
    /// <summary>Facts about a project's UI files, from which the hub resolves aliases and infers themes and sheets.</summary>
    internal sealed class Catalog
    {
        public const string PreviewFileName = ".ui-toolkit-mcp-preview.json";

        public string Hash = "";
        public string PreviewFile;
        public List<DocumentFacts> Documents = new List<DocumentFacts>();
        public List<string> Stylesheets = new List<string>();
        public List<PanelSettingsFacts> PanelSettings = new List<PanelSettingsFacts>();
        public List<UserFacts> Users = new List<UserFacts>();

        /// <summary>Sorts the lists, since Unity's order varies, and sets the hash from all other fields.</summary>
        public Catalog Seal()
        {
            Documents.Sort((a, b) => string.CompareOrdinal(a.Path, b.Path));
            Stylesheets.Sort(string.CompareOrdinal);
            PanelSettings.Sort((a, b) => string.CompareOrdinal(a.Path, b.Path));
            Users.Sort((a, b) => string.CompareOrdinal(a.Path, b.Path));
            Hash = "";
            Hash = UiHub.Hash.Sha256Hex(Json.Write(this)).Substring(0, 16);
            return this;
        }

        /// <summary>Fails a call that the hub resolved with an older catalog, and sends it this one.</summary>
        public void Confirm(string hash)
        {
            if (hash != null && hash != Hash)
                throw new CallException(ErrorCode.CatalogChanged, "The project's UI files have changed; call again.", this);
        }
    }

    internal sealed class DocumentFacts
    {
        public string Path;
        public bool InPackage;
        public List<string> Stylesheets = new List<string>();
        public List<string> Templates = new List<string>();
        public bool EditorOnly;
    }

    internal sealed class PanelSettingsFacts
    {
        public string Path;
        public string Theme;
    }

    /// <summary>A script, scene or prefab that loads UI files together.</summary>
    internal sealed class UserFacts
    {
        public string Path;
        public List<string> Mentions = new List<string>();
    }
}
