using System.Collections.Generic;
using System.Linq;
using UnityEngine.UIElements;

namespace UiHub.Ui
{
    /// <summary>Shows <see cref="Secrets"/> the password fields of the live targets.</summary>
    internal sealed class PasswordSearch
    {
        readonly IUiProject project;
        List<VisualElement> roots = new List<VisualElement>();

        public PasswordSearch(IUiProject project)
        {
            this.project = project;
        }

        public void Run(SearchScope scope)
        {
            if (scope == SearchScope.Everywhere)
                roots = project.LiveTargets().Select(target => target.Root).Where(root => root != null).ToList();
            foreach (var root in roots)
            {
                if (scope == SearchScope.Everywhere)
                    Visit(root);
                else if (root.focusController?.focusedElement is TextField field)
                    Visit(field);
            }
        }

        static void Visit(VisualElement root)
        {
            foreach (var text in ElementTree.Walk(root).OfType<TextElement>())
                Controls.HoldsPassword(text);
        }
    }
}
