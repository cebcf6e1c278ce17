namespace UiHub
{
    // The rows of UI Toolkit and of Editor windows.
    internal static partial class UnityInternals
    {
        const string Ui = "UnityEngine.UIElements.";
        const string EditorUi = "UnityEditor.UIElements.";

        const string Layout = "Laying out UI";
        [InPlayer] public static readonly ReflectedMember ValidateLayout = Row(Layout, Ui + "Panel", "void ValidateLayout()");
        [InPlayer] public static readonly ReflectedMember UpdateAnimations = Row(Layout, Ui + "Panel", "void UpdateAnimations()");
        [InPlayer] public static readonly ReflectedMember TickPanel = Row(Layout, Ui + "Panel", "void TickSchedulingUpdaters()", since: "6000.1");
        [InPlayer] public static readonly ReflectedMember UpdateBindings = Row(Layout, Ui + "Panel", "void UpdateBindings()", before: "6000.1");
        [InPlayer] public static readonly ReflectedMember UpdateDataBinding = Row(Layout, Ui + "Panel", "void UpdateDataBinding()", since: "6000.0", before: "6000.1");
        [InPlayer] public static readonly ReflectedMember Scheduler = Row(Layout, Ui + "Panel", "TimerEventScheduler timerEventScheduler", before: "6000.1");
        [InPlayer] public static readonly ReflectedMember RunScheduled = Row(Layout, Ui + "TimerEventScheduler", "void UpdateScheduledEvents()", before: "6000.1");
        [InPlayer] public static readonly ReflectedMember PanelScale = Row(Layout, Ui + "Panel", "float scale");
        [InPlayer] public static readonly ReflectedMember PixelsPerPoint = Row(Layout, Ui + "Panel", "float pixelsPerPoint");

        [InPlayer] public static readonly ReflectedMember RestoreViewData = Row("Building multi-column lists before their state is set", Ui + "Panel", "void UpdateWithoutRepaint()");

        const string Time = "Settling and timing transitions";
        [InPlayer] public static readonly ReflectedMember TimeFunction = Row(Time, Ui + "Panel", "static TimeMsFunction TimeSinceStartup");
        [InPlayer] public static readonly ReflectedMember SharedTime = Row(Time, Ui + "Panel", "static long TimeSinceStartupMs()", before: "6000.3");
        [InPlayer] public static readonly ReflectedMember PanelTime = Row(Time, Ui + "Panel", "long TimeSinceStartupMs()", since: "6000.3");

        const string Painting = "Capturing UI";
        [InPlayer] public static readonly ReflectedMember RepaintWithEvent = Row(Painting, Ui + "Panel", "void Repaint(Event)", before: "6000.6");
        [InPlayer] public static readonly ReflectedMember Repaint = Row(Painting, Ui + "Panel", "void Repaint()", since: "6000.7");
        [InPlayer] public static readonly ReflectedMember Render = Row(Painting, Ui + "Panel", "void Render()", since: "6000.0");
        [InPlayer] public static readonly ReflectedMember PanelTexture = Row(Painting, Ui + "BaseRuntimePanel", "RenderTexture targetTexture");

        const string Gamma = "Capturing panels that force gamma rendering";
        [InPlayer] public static readonly ReflectedMember Painter = Row(Gamma, Ui + "Panel", "IPanelRenderer panelRenderer", since: "6000.0");
        [InPlayer] public static readonly ReflectedMember ForcesGamma = Row(Gamma, Ui + "UIRRepaintUpdater", "bool forceGammaRendering", since: "6000.0");

        const string EditorThemes = "Previewing in the Editor's themes";
        public static readonly ReflectedMember CreateEditorPanel = Row(EditorThemes, EditorUi + "EditorPanel", "static Panel FindOrCreate(ScriptableObject)");
        public static readonly ReflectedMember ScalesWithWindow = Row(EditorThemes, Ui + "Panel", "bool UpdateScalingFromEditorWindow", since: "6000.0");
        public static readonly ReflectedMember DarkSheet = Row(EditorThemes, EditorUi + "UIElementsEditorUtility", "static StyleSheet GetCommonDarkStyleSheet()");
        public static readonly ReflectedMember LightSheet = Row(EditorThemes, EditorUi + "UIElementsEditorUtility", "static StyleSheet GetCommonLightStyleSheet()");
        public static readonly ReflectedMember PlayModeTint = Row("Leaving the Play Mode tint out of previews", Ui + "UIElementsUtility", "static Color editorPlayModeTintColor");

        public static readonly ReflectedMember FontChanged = Row("Keeping previews' glyphs out of font assets", "UnityEngine.TextCore.Text.FontAsset", "static Action<FontAsset> RegisterResourceForUpdate");

        const string EditorText = "Following the Editor's text preferences";
        public static readonly ReflectedMember TextGenerator = Row(EditorText, "UnityEditor.EditorTextSettings", "static TextGeneratorType GetEditorTextGeneratorType()", since: "6000.3");
        public static readonly ReflectedMember TextRendering = Row(EditorText, "UnityEditor.EditorTextSettings", "static EditorTextRenderingMode GetEditorTextRenderingMode()", since: "6000.3");

        const string RuntimeTheme = "Previewing in the runtime theme";
        [InPlayer] public static readonly ReflectedMember SettingsRoot = Row(RuntimeTheme, Ui + "PanelSettings", "VisualElement visualTree");
        [InPlayer] public static readonly ReflectedMember ApplySettings = Row(RuntimeTheme, Ui + "PanelSettings", "void ApplyPanelSettings()");
        [InPlayer] public static readonly ReflectedMember RenderMode = Row(RuntimeTheme, Ui + "PanelSettings", "PanelRenderMode renderMode", since: "6000.0");
        public static readonly ReflectedMember DefaultThemeMaker = Row(RuntimeTheme, Ui + "PanelSettings", "static Func<ThemeStyleSheet> GetOrCreateDefaultTheme");

        const string OwnersInput = "Keeping previews away from the owner's keyboard and pointer";
        [InPlayer] public static readonly ReflectedMember EventSystem = Row(OwnersInput, Ui + "UIElementsRuntimeUtility", "static DefaultEventSystem defaultEventSystem");
        [InPlayer] public static readonly ReflectedMember OldKeyboardPanel = Row(OwnersInput, Ui + "DefaultEventSystem", "BaseRuntimePanel m_FocusedPanel", before: "6000.2");
        [InPlayer] public static readonly ReflectedMember KeyboardPanel = Row(OwnersInput, Ui + "DefaultEventSystem", "RuntimePanel m_FocusedPanel", since: "6000.2", before: "6000.5");
        [InPlayer] public static readonly ReflectedMember NewKeyboardPanel = Row(OwnersInput, Ui + "DefaultEventSystem", "Panel m_FocusedPanel", since: "6000.5");
        [InPlayer] public static readonly ReflectedMember PanelSelectable = Row(OwnersInput, Ui + "BaseRuntimePanel", "GameObject selectableGameObject");
        [InPlayer] public static readonly ReflectedMember InputMethod = Row(OwnersInput, "UnityEngine.GUIUtility", "static IMECompositionMode imeCompositionMode");

        const string Holding = "Running steps on a document";
        public static readonly ReflectedMember OldPanelList = Row(Holding, Ui + "UIElementsUtility", "static Dictionary<int, Panel> s_UIElementsCache", before: "6000.4");
        public static readonly ReflectedMember PanelList = Row(Holding, Ui + "UIElementsUtility", "static Dictionary<EntityId, Panel> s_UIElementsCache", since: "6000.4");
        public static readonly ReflectedMember SortPanelsAgain = Row(Holding, Ui + "UIElementsRuntimeUtility", "static void SetPanelOrderingDirty()");

        const string Renderers = "Listing PanelRenderers";
        [InPlayer] public static readonly ReflectedMember RendererRoot = Row(Renderers, Ui + "PanelRenderer", "PanelRendererRootElement rootVisualElement", since: "6000.5");
        [InPlayer] public static readonly ReflectedMember RendererSettings = Row(Renderers, Ui + "PanelRenderer", "PanelSettings panelSettings", since: "6000.5");

        [InPlayer] public static readonly ReflectedMember PseudoStates = Row("Using hover, active, focus and checked states", Ui + "VisualElement", "PseudoStates pseudoStates");
        [InPlayer] public static readonly ReflectedMember ShouldClip = Row("Telling which elements clip", Ui + "VisualElement", "bool ShouldClip()");
        [InPlayer] public static readonly ReflectedMember ComputedStyle = Row("Reporting auto and percent lengths", Ui + "VisualElement", "ComputedStyle m_Style", before: "6000.4");
        public static readonly ReflectedMember ElementProperty = Row("Finding elements' source lines", Ui + "VisualElement", "object GetProperty(PropertyName)", before: "6000.3");

        public const string RulesFeature = "Listing matched USS rules";
        const string OldExtractor = EditorUi + "Debugger.MatchedRulesExtractor";
        const string Extractor = Ui + "MatchedRulesExtractor";
        const string ToUss = "UnityEditor.StyleSheets.StyleSheetToUss";
        public static readonly ReflectedMember NewOldExtractor = Row(RulesFeature, OldExtractor, "new()", before: "6000.2");
        public static readonly ReflectedMember OldFindRules = Row(RulesFeature, OldExtractor, "void FindMatchingRules(VisualElement)", before: "6000.2");
        public static readonly ReflectedMember OldMatches = Row(RulesFeature, OldExtractor, "List<SelectorMatchRecord> matchRecords", before: "6000.2");
        public static readonly ReflectedMember NewExtractor = Row(RulesFeature, Extractor, "new(Func<StyleSheet, string>)", since: "6000.2");
        public static readonly ReflectedMember FindRules = Row(RulesFeature, Extractor, "void FindMatchingRules(VisualElement)", since: "6000.2");
        public static readonly ReflectedMember Matches = Row(RulesFeature, Extractor, "List<SelectorMatchRecord> matchRecords", since: "6000.2");
        public static readonly ReflectedMember MatchSheet = Row(RulesFeature, Ui + "StyleSheets.SelectorMatchRecord", "StyleSheet sheet");
        public static readonly ReflectedMember MatchSelector = Row(RulesFeature, Ui + "StyleSheets.SelectorMatchRecord", "StyleComplexSelector complexSelector");
        public static readonly ReflectedMember SelectorRule = Row(RulesFeature, Ui + "StyleComplexSelector", "StyleRule rule");
        public static readonly ReflectedMember RuleLine = Row(RulesFeature, Ui + "StyleRule", "int line");
        public static readonly ReflectedMember IsThemeSheet = Row(RulesFeature, Ui + "StyleSheet", "bool isDefaultStyleSheet");
        public static readonly ReflectedMember ImportedSheets = Row(RulesFeature, Ui + "StyleSheet", "List<StyleSheet> flattenedRecursiveImports");
        public static readonly ReflectedMember SelectorToUss = Row(RulesFeature, ToUss, "static string ToUssSelector(StyleComplexSelector)");
        public static readonly ReflectedMember RuleToUss = Row(RulesFeature, ToUss, "static void ToUssString(StyleSheet, UssExportOptions, StyleRule, StringBuilder)");
        public static readonly ReflectedMember NewUssOptions = Row(RulesFeature, "UnityEditor.StyleSheets.UssExportOptions", "new()");

        const string Variables = "Using variables and transitions in temporary styles";
        const string Importer = "UnityEditor.UIElements.StyleSheets.StyleSheetImporterImpl";
        public static readonly ReflectedMember NewUssImporter = Row(Variables, Importer, "new()");
        public static readonly ReflectedMember ImportUss = Row(Variables, Importer, "void Import(StyleSheet, string)");

        const string Windows = "Showing open Editor windows";
        public static readonly ReflectedMember WindowHost = Row(Windows, "UnityEditor.EditorWindow", "HostView m_Parent");
        public static readonly ReflectedMember ShownTab = Row(Windows, "UnityEditor.HostView", "EditorWindow actualView");
        public static readonly ReflectedMember RepaintImmediately = Row(Windows, "UnityEditor.EditorWindow", "void RepaintImmediately()");
        public static readonly ReflectedMember GrabPixels = Row(Windows, "UnityEditor.GUIView", "void GrabPixels(RenderTexture, Rect)");

        public static readonly ReflectedMember SignalTick = Row("Answering promptly in the background", "UnityEditor.EditorApplication", "static void SignalTick()");
    }
}
