using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using UnityEditor;
using UnityEngine;
using UnityEngine.UIElements;
using static UiHub.UnityInternals;

namespace UiHub.Ui
{
    /// <summary>Traces elements to their UXML and styles to their USS, by asking Unity what matched and reading the files.</summary>
    internal sealed class AssetOrigins : IOrigins
    {
        // Under this key, releases before 6000.3 link each cloned element to its declaration.
        static readonly PropertyName DeclarationKey = new PropertyName("--unity-linked-vea-in-template");

        readonly Dictionary<VisualTreeAsset, UxmlFile> documents = new Dictionary<VisualTreeAsset, UxmlFile>();
        readonly Dictionary<object, Rule> rules = new Dictionary<object, Rule>();
        object extractor;

        public bool KnowsRules => Expected(Application.unityVersion, inEditor: true).All(row => row.Feature != RulesFeature || row.Exists);

        public UxmlPlace Place(VisualElement element, UxmlPlace outer)
        {
            var asset = element.visualTreeAssetSource;
            if (asset == null)
                return ElementProperty.Exists && ElementProperty.Call(element, DeclarationKey) != null ? outer.Place(null, Controls.TypeName(element), element.name) : null;

            if (!documents.TryGetValue(asset, out var file))
                documents[asset] = file = AssetDatabase.GetAssetPath(asset) is var path && ProjectFiles.IsAssetPath(path) ? ProjectFiles.Uxml(path) : null;
            return file == null ? new UxmlPlace() : outer.Place(file, Controls.TypeName(element), element.name);
        }

        public IEnumerable<Rule> MatchedRules(VisualElement element)
        {
            var isOld = NewOldExtractor.Exists;
            extractor ??= isOld ? NewOldExtractor.Call(null) : NewExtractor.Call(null, new Func<StyleSheet, string>(sheet => sheet.name));
            (isOld ? OldFindRules : FindRules).Call(extractor, element);

            var matched = new List<(Rule, StyleSheet)>();
            foreach (var record in (IEnumerable)(isOld ? OldMatches : Matches).Get(extractor))
            {
                var (sheet, selector) = ((StyleSheet)MatchSheet.Get(record), MatchSelector.Get(record));
                if (TemporaryStyles.IsMarker(sheet.name))
                    continue;
                if (!rules.TryGetValue(selector, out var rule))
                    rules[selector] = rule = Describe(sheet, selector);
                matched.Add((rule, sheet));
            }

            // Unity's extractor puts an imported sheet before its own imports, where its styling puts it after them.
            return Cascade.WeakestFirst(matched, ElementTree.Ancestors(element).Reverse().Append(element).SelectMany(Sheets.Of).SelectMany(AfterItsImports).ToList());
        }

        static IEnumerable<StyleSheet> AfterItsImports(StyleSheet sheet) => ((IEnumerable<StyleSheet>)ImportedSheets.Get(sheet) ?? Enumerable.Empty<StyleSheet>()).Append(sheet);

        static Rule Describe(StyleSheet sheet, object selector)
        {
            var text = (string)SelectorToUss.Call(null, selector);
            var compiled = SelectorRule.Get(selector);
            var path = AssetDatabase.GetAssetPath(sheet);

            // A theme holds its own copy of Unity's default sheet, which is not in the theme's text.
            var hasFile = ProjectFiles.IsAssetPath(path) && AssetDatabase.IsMainAsset(sheet);
            var written = hasFile ? ProjectFiles.Uss(path)?.Find(text, (int)RuleLine.Get(compiled)) : null;
            return new Rule
            {
                Origin = (bool)IsThemeSheet.Get(sheet) ? Origin.Theme : Origin.Sheet,
                Source = hasFile ? new Source { File = path, Line = written?.Line } : null,
                Selector = text,
                Specificity = UssText.Specificity(text),
                Declarations = written?.Declarations ?? Exported(sheet, compiled),
            };
        }

        static List<Declaration> Exported(StyleSheet sheet, object rule)
        {
            var text = new StringBuilder();
            try
            {
                RuleToUss.Call(null, sheet, NewUssOptions.Call(null), rule, text);
            }
            catch (Exception error) when (error is not CallException)
            {
                // Unity's exporter gives up at a kind of value that it does not know. What came before still holds.
                text.Length = text.ToString().LastIndexOf(';') + 1;
            }
            return UssText.Declarations(text.ToString(), null);
        }
    }
}
