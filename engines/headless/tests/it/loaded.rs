//! Custom controls that load their own UXML and USS.

use uihub_protocol::DiagnosticKind::*;

use crate::support::*;

const CARD: &str = "Assets/Resources/UI/Card.uxml";

/// Shows `<Card>`, whose class has these members. `others` are further classes.
fn view_of(members: &str, others: &str) -> View {
    let mut fixture = Fixture::new("<g:Card xmlns:g='Game' name='card'><Label name='given'/></g:Card>", "");
    fixture.write_asset(CARD, uxml("<Label name='title' text='Sword'/><Box name='slot'/>"), 'a');
    fixture.write("Assets/Resources/UI/Card.uss", "#title { color: #FF0000; }");
    let base = if others.contains("class Base") { "Base" } else { "VisualElement" };
    let class = format!("[UxmlElement]\npublic partial class Card : {base} {{\n{members}\n}}");
    fixture.write("Assets/Card.cs", format!("using UnityEngine.UIElements;\nnamespace Game {{\n{class}\n}}"));
    fixture.write("Assets/Others.cs", format!("using UnityEngine.UIElements;\nnamespace Game;\n{others}"));
    fixture.view()
}

fn constructing(body: &str) -> View {
    view_of(&format!("public Card() {{\n{body}\n}}"), "")
}

fn parent_of<'a>(view: &'a View, name: &str) -> &'a uihub_protocol::Node {
    &view.nodes[view.node(name).parent.unwrap()]
}

#[test]
fn a_control_shows_its_document_and_sheet_and_says_so() {
    let view = constructing(
        r#"Resources.Load<VisualTreeAsset>("UI/Card").CloneTree(this);
        styleSheets.Add(Resources.Load<StyleSheet>("UI/Card"));"#,
    );
    assert_eq!((view.style("title", "color"), &*parent_of(&view, "title").name), ("#FF0000", "card"));
    assert!(view.rect("title")[1] < view.rect("given")[1]);
    assert_has(view.notes(Assumed), &format!("Card shows {CARD} and Assets/Resources/UI/Card.uss"));
    let wrapped = constructing(r#"hierarchy.Add(Resources.Load<VisualTreeAsset>("UI/Card").Instantiate());"#);
    assert_eq!(parent_of(&wrapped, "title").type_name, "TemplateContainer");
}

#[test]
fn the_usual_ways_of_writing_it_are_followed() {
    let by_guid = format!(
        r#"public Card() => AssetDatabase.LoadAssetAtPath<VisualTreeAsset>(AssetDatabase.GUIDToAssetPath("{}")).CloneTree(this);"#,
        guid('a')
    );
    let paths = r#"static class Paths { const string Root = "UI/"; public const string Card = Root + nameof(Card); }"#;
    for (members, others) in [
        (
            r#"public Card() { var path = "UI/Card"; var tree = Resources.Load(path) as VisualTreeAsset;
            if (tree == null) { Debug.LogError("no " + path); return; } tree.CloneTree(this); }"#,
            "",
        ),
        (
            "public Card() {\n#if UNITY_EDITOR\nvar tree = UnityEditor.AssetDatabase.LoadAssetAtPath<VisualTreeAsset>(\
            @\"Assets/Resources/UI/Card.uxml\");\n#endif\ntree?.CloneTree(this); }",
            "",
        ),
        (
            r#"static readonly VisualTreeAsset Tree = (VisualTreeAsset)Resources.Load($"{Folder}/{nameof(Card)}");
            const string Folder = "UI"; public Card() : this(1) {} Card(int level) { Build(); }
            void Build() { var root = Tree.Instantiate(); this.Add(root); }"#,
            "",
        ),
        (
            r#"static VisualTreeAsset tree; public Card() { tree ??= Resources.Load<VisualTreeAsset>(Paths.Card);
            RegisterCallback<AttachToPanelEvent>(e => { tree.CloneTree(this); }); }"#,
            paths,
        ),
        (
            r#"public new class UxmlTraits : VisualElement.UxmlTraits { public override void Init(VisualElement ve, IUxmlAttributes bag) {
            var card = ve as Card; card.Add(Resources.Load<VisualTreeAsset>("UI/Card").CloneTree()); } }"#,
            "",
        ),
        (
            "",
            r#"class Base : VisualElement { protected Base() { Resources.Load<VisualTreeAsset>("UI/" + GetType().Name).CloneTree(this); } }"#,
        ),
        (
            r#"public Card() : base("UI/Card") {}"#,
            "class Base : VisualElement { protected Base(string path) { Resources.Load<VisualTreeAsset>(path).CloneTree(this); } }",
        ),
        (
            r#"protected override string Path => "UI/Card";"#,
            "class Base : VisualElement { protected abstract string Path { get; } protected Base() { Resources.Load<VisualTreeAsset>(Path).CloneTree(this); } }",
        ),
        (&by_guid, ""),
    ] {
        assert_eq!(view_of(members, others).texts("title"), ["Sword"], "{members}{others}");
    }
}

#[test]
fn what_is_loaded_later_or_for_something_else_is_not_shown() {
    let clone = r#"Resources.Load<VisualTreeAsset>("UI/Card").CloneTree(this);"#;
    for body in [
        format!("// {clone}"),
        format!("foreach (var item in items) {{ {clone} }}"),
        format!("if (isWide) {clone}"),
        format!("button.clicked += () => {{ {clone} }};"),
        format!("}} void AddRow() {{ {clone}"),
        r#"var row = Resources.Load<VisualTreeAsset>("UI/Card"); list.makeItem = () => row.Instantiate();"#
            .into(),
    ] {
        assert!(constructing(&body).all("title").is_empty(), "{body}");
    }
}

#[test]
fn children_go_to_its_content_container() {
    let members = r#"VisualElement slot; public override VisualElement contentContainer => slot ?? this;
        public Card() { Resources.Load<VisualTreeAsset>("UI/Card").CloneTree(this); slot = this.Q<Box>("slot"); }"#;
    assert_eq!(parent_of(&view_of(members, ""), "given").name, "slot");
}

#[test]
fn a_load_that_cannot_be_followed_is_named_and_fails_nothing() {
    for (path, note) in [
        (r#""UI/Crad""#, "loads the UXML document `UI/Crad`, which was not found"),
        ("Settings.Find()", "whose path only running its C# would tell"),
        (&*format!("\"{DOCUMENT}\""), "which it is itself in"),
    ] {
        let view = constructing(&format!("Resources.Load<VisualTreeAsset>({path}).CloneTree(this);"));
        assert_has(view.notes(NotModelled), note);
        assert_eq!((view.notes(MissingAsset).len(), view.all("card").len()), (0, 1));
    }
}

#[test]
fn code_that_recurses_nests_or_is_cut_short_is_read_to_an_end() {
    let nested = format!("public Card() {{ {} }}", "F(".repeat(20_000) + &")".repeat(20_000));
    for members in [
        "public Card() : this() { A(); } void A() { A(); A(); A(); }",
        "const string A = A + A; public Card() { Resources.Load(A).CloneTree(this); }",
        "public Card() { if (x == null { Resources.Load<",
        &nested,
    ] {
        assert_eq!(view_of(members, "").all("given").len(), 1);
    }
}

/// Each of these once cost the square of its length, or a million steps for every class.
#[test]
fn code_that_repeats_without_end_does_not_hide_the_control() {
    let members = r#"public Card() { Resources.Load<VisualTreeAsset>("UI/Card").CloneTree(this); }"#;
    let long = format!("class A {{ const string B = \"{}\"; public A() {{", "b".repeat(1 << 20));
    let others = [
        "enum A { ".repeat(20_000),
        "public A() { ".repeat(20_000),
        "namespace A; class B {} ".repeat(10_000),
        "class A { A() { B(); } void B() { B(); B(); } } ".repeat(100),
        long + &"AddToClassList(B);".repeat(5000) + "} }",
    ];
    assert_eq!(view_of(members, &others[3]).texts("title"), ["Sword"]);
    assert_eq!(view_of(members, &others.concat()).texts("title"), ["Sword"]);
}

#[test]
fn a_string_of_more_than_512_bytes_is_not_followed() {
    let is_added = |length: usize| {
        let members =
            format!("const string A = \"{}\"; public Card() {{ AddToClassList(A); }}", "a".repeat(length));
        view_of(&members, "").node("card").classes.iter().any(|class| class.len() == length)
    };
    assert_eq!([512, 513].map(is_added), [true, false]);
}
