use std::fs;

use uihub_headless::Project;
use uihub_protocol::{DiagnosticKind::*, method::ReadImage, *};

use crate::support::*;

const HALF: &str = "Label {opacity: 0.5}";

/// Views a document whose only sheet is named by this `Style` element's attribute.
fn view_linking(fixture: &mut Fixture, attribute: &str) -> View {
    fixture.write(DOCUMENT, uxml(&format!("<Style {attribute}/><Label name='it'/>")));
    fixture.view()
}

fn unity_project() -> Fixture {
    let fixture = Fixture::empty();
    fixture.write("ProjectSettings/ProjectVersion.txt", "");
    fixture
}

fn panel_settings(fields: &str) -> String {
    format!(
        "MonoBehaviour:\n  m_Script: {{fileID: 19101, guid: 0000000000000000e000000000000000, type: 0}}\n{fields}\n  m_ScaleMode: 0\n  themeUss: {{fileID: 0}}"
    )
}

#[test]
fn every_form_of_reference_finds_its_file() {
    let mut fixture = Fixture::empty();
    fixture.write_asset("Assets/Resources/Mön Art/a b.uss", HALF, 'a');
    fixture.write_asset("Assets/Decoy.uss", "", 'b');
    let a = guid('a');
    for attribute in [
        "src='Resources/Mön Art/a b.uss'".to_owned(),
        "src='./Other/../Resources/M%C3%B6n%20Art/a%20b.uss'".into(),
        "src='/Assets/Resources/Mön Art/a b.uss'".into(),
        "src='project://database/Assets/Resources/Mön%20Art/a%20b.uss'".into(),
        format!("src='project://database/Assets/Decoy.uss?fileID=1&amp;guid={a}&amp;type=3#Decoy'"),
        format!("src='?fileID=1&amp;guid={a}&amp;type=3'"),
        format!("src='project://database/Assets/Resources/Mön Art/a b.uss?guid={}'", guid('c')),
        "path='Mön Art/a b'".into(),
    ] {
        let view = view_linking(&mut fixture, &attribute);
        assert_eq!((view.style("it", "opacity"), &view.reply.diagnostics), ("0.5", &vec![]), "{attribute}");
    }
}

#[test]
fn sloppy_references_work_with_a_warning() {
    let mut fixture = Fixture::empty();
    fixture.write("Assets/Styles/Look.uss", HALF);
    for (attribute, cause) in
        [("src='styles/LOOK.uss'", "letter case"), ("src='Styles\\Look.uss'", "backslashes")]
    {
        let view = view_linking(&mut fixture, attribute);
        assert_eq!(view.style("it", "opacity"), "0.5");
        assert_has(view.notes(Portability), cause);
    }
    let view = view_linking(&mut fixture, "src='Look.uss'");
    assert_eq!(
        view.notes(MissingAsset),
        ["Assets/Main.uxml:2: style sheet `Look.uss` was not found; did you mean `Assets/Styles/Look.uss`?"]
    );
}

#[test]
fn any_encoding_and_line_end_gives_the_same_view() {
    let (document, sheet) =
        (uxml("<Style src='Main.uss'/>\n<Label name='é' text='Größe €'/>"), "\n#é {\nopacity: 0.5 }");
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect::<Vec<_>>();
    type Save<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let forms: [Save; 5] = [
        &|text| format!("\u{FEFF}{text}").into(),
        &|text| text.replace('\n', "\r\n").into(),
        &|text| text.replace('\n', "\r").into(),
        &|text| utf16(&format!("\u{FEFF}{text}"), u16::to_le_bytes),
        &|text| utf16(&format!("\u{FEFF}{text}"), u16::to_be_bytes),
    ];
    let mut fixture = Fixture::empty();
    for (index, save) in forms.iter().enumerate() {
        fixture.write(DOCUMENT, save(&document));
        fixture.write(SHEET, save(sheet));
        let view = fixture.view();
        let line = view.node("é").source.as_ref().unwrap().line;
        assert_eq!(
            (view.texts("é"), view.style("é", "opacity"), line),
            (vec!["Größe €"], "0.5", Some(3)),
            "form {index}"
        );
        assert_eq!(view.reply.diagnostics, [], "form {index}");
    }
}

#[test]
fn packages_are_found_embedded_local_and_cached() {
    let mut fixture = unity_project();
    for (folder, name) in [
        ("Packages/Folder", "com.a.embedded"),
        ("../local", "com.a.local"),
        ("Library/PackageCache/com.a.cached@1f2", "com.a.cached"),
    ] {
        fixture.write(&format!("{folder}/package.json"), format!(r#"{{"name": "{name}"}}"#));
        fixture.write(&format!("{folder}/Look.uss"), HALF);
        fixture.write(&format!("{folder}/Own.uxml"), uxml(""));
    }
    fixture.write(
        "Packages/manifest.json",
        r#"{"dependencies": {"com.a.local": "file:../../local", "com.a.false": "file:../.."}}"#,
    );
    fixture.write("Temp/Stray.uxml", uxml(""));
    fixture.write("Packages/Folder/Samples~/Hidden.uxml", uxml(""));
    for name in ["embedded", "local", "cached"] {
        let view =
            view_linking(&mut fixture, &format!("src='project://database/Packages/com.a.{name}/Look.uss'"));
        assert_eq!(view.style("it", "opacity"), "0.5", "{name}");
    }
    let on_its_own = Project::open(&fixture.path("Packages/Folder")).unwrap().targets().unwrap().catalog;
    assert_eq!(on_its_own.documents[1].path, "Samples~/Hidden.uxml");
    let documents = fixture.project.targets().unwrap().catalog.documents;
    assert_eq!(
        documents.iter().map(|facts| (&*facts.path, facts.in_package)).collect::<Vec<_>>(),
        [
            (DOCUMENT, false),
            ("Packages/com.a.cached/Own.uxml", true),
            ("Packages/com.a.embedded/Own.uxml", false),
            ("Packages/com.a.local/Own.uxml", true)
        ]
    );
}

#[test]
fn rooted_references_work_from_above_and_below_the_unity_project() {
    let fixture = Fixture::empty();
    for (project, opacity) in [("One", "0.25"), ("Two", "0.5")] {
        fixture.write(&format!("{project}/Assets/UI/Look.uss"), format!("Label {{opacity: {opacity}}}"));
    }
    fixture.write("Shared/package.json", r#"{"name": "com.a.shared"}"#);
    fixture.write("Shared/Red.uss", "Label {color: red}");
    let body =
        "<Style src='/Assets/UI/Look.uss'/><Style src='/Packages/com.a.shared/Red.uss'/><Label name='it'/>";
    fixture.write("Two/Assets/UI/Main.uxml", uxml(body));
    let view = |root, path| {
        Project::open(&fixture.path(root)).unwrap().view(&request(path)).unwrap().value.frames.remove(0)
    };
    let from_above = view("", "Two/Assets/UI/Main.uxml");
    assert_eq!([from_above.style("it", "opacity"), from_above.style("it", "color")], ["0.5", "#FF0000"]);
    assert_eq!(view("Two/Assets/UI", "Main.uxml").style("it", "opacity"), "0.5");
}

#[test]
fn nothing_outside_the_project_is_read() {
    let mut fixture = Fixture::new("", "");
    fixture.write("../Secret.uss", HALF);
    fixture.write("../Secret.uxml", uxml(""));
    fixture.write("../secret.png", png(1, 1, [0; 4]));
    let ways = [
        "..".to_owned(),
        "Assets/../..".into(),
        fixture.path("..").canonicalize().unwrap().display().to_string(),
        #[cfg(unix)]
        "link".into(),
    ];
    #[cfg(unix)]
    std::os::unix::fs::symlink(fixture.path(".."), fixture.path("link")).unwrap();
    for way in ways {
        let target = Target::Document { path: format!("{way}/Secret.uxml") };
        assert_eq!(
            fixture.failure(|request| request.stage.target = target).code,
            ErrorCode::OUTSIDE_PROJECT,
            "{way}"
        );
        let sheets = vec![format!("{way}/Secret.uss")];
        assert_eq!(
            fixture.failure(|request| request.stage.stylesheets = sheets).code,
            ErrorCode::OUTSIDE_PROJECT,
            "{way}"
        );
        let image = fixture.project.read_image(&ReadImage { path: format!("{way}/secret.png") });
        assert_eq!(image.unwrap_err().code, ErrorCode::OUTSIDE_PROJECT, "{way}");
        let view = view_linking(&mut fixture, &format!("src='/{way}/Secret.uss'"));
        assert_eq!((view.style("it", "opacity"), view.notes(MissingAsset).len()), ("1", 1), "{way}");
    }
}

#[test]
fn an_unknown_target_suggests_a_near_one() {
    let failure = Fixture::new("", "")
        .failure(|request| request.stage.target = Target::Document { path: "/Assets/Mian.uxml".into() });
    assert_eq!(failure.code, ErrorCode::UNKNOWN_TARGET);
    assert_has(failure.message, "did you mean `Assets/Main.uxml`?");
}

#[test]
fn each_edit_shows_in_the_very_next_call() {
    let mut fixture = Fixture::new("<Label name='it'/>", "");
    for digit in 1..=9 {
        fixture.write(SHEET, format!("Label {{opacity: 0.{digit}}}"));
        assert_eq!(fixture.view().style("it", "opacity"), format!("0.{digit}"));
    }
    fs::remove_file(fixture.path(SHEET)).unwrap();
    assert_eq!(fixture.view().notes(MissingAsset).len(), 1);
}

#[test]
fn the_fingerprint_follows_ui_files_and_the_images_in_use() {
    let mut fixture = Fixture::new("<Box/>", "Box {background-image: url('a.png')}");
    fixture.write("Assets/a.png", png(1, 1, [0; 4]));
    let mut last = fixture.project.fingerprint();
    fixture.view();
    fixture.write("Assets/notes.txt", "unrelated");
    assert_eq!(fixture.project.fingerprint(), last);
    for path in [SHEET, "Assets/New/New.uxml", PREVIEW_FILE, "Assets/a.png"] {
        fixture.write(path, "changed");
        assert_ne!(std::mem::replace(&mut last, fixture.project.fingerprint()), last, "{path}");
    }
}

#[test]
fn the_catalog_has_the_facts_for_inference() {
    let mut fixture = unity_project();
    fixture.write_asset(
        DOCUMENT,
        uxml("<Template name='T' src='Resources/Row.uxml'/><e:Toolbar><Style src='Main.uss'/></e:Toolbar>"),
        'a',
    );
    fixture.write(SHEET, "");
    fixture.write("Assets/Resources/Row.uxml", uxml(""));
    fixture.write_asset("Assets/Theme.tss", "", 'b');
    fixture.write_asset(
        "Assets/Panel.asset",
        panel_settings(&format!("  themeUss: {{fileID: -47, guid: {},\n    type: 3}}", guid('b'))),
        'c',
    );
    fixture.write("Assets/Other.asset", "MonoBehaviour:");
    let scene = format!(
        "  m_PanelSettings: {{fileID: 11400000, guid: {}, type: 2}}\n  sourceAsset: {{fileID: 9197481963319205126, guid: {}, type: 3}}",
        guid('c'),
        guid('a')
    );
    fixture.write("Assets/Menu.unity", scene);
    fixture.write(
        "Assets/Menu.cs",
        r#"Resources.Load<VisualTreeAsset>("Row"); Load($"{root}/Look.uss"); // "Old.uss""#,
    );
    fixture.write(PREVIEW_FILE, "\u{FEFF}{}");
    let catalog = fixture.project.targets().unwrap().catalog;
    let main = &catalog.documents[0];
    assert_eq!(
        (&main.stylesheets, &main.templates, main.editor_only),
        (&vec![SHEET.into()], &vec!["Assets/Resources/Row.uxml".into()], true)
    );
    assert_eq!(catalog.stylesheets, [SHEET, "Assets/Theme.tss"]);
    assert_eq!(
        catalog.panel_settings,
        [PanelSettingsFacts { path: "Assets/Panel.asset".into(), theme: Some("Assets/Theme.tss".into()) }]
    );
    assert_eq!(catalog.users[0].mentions, [DOCUMENT, "Assets/Panel.asset"]);
    assert_eq!(catalog.users[1].mentions, ["Assets/Resources/Row.uxml", "{root}/Look.uss"]);
    assert_eq!(catalog.preview_file.as_deref(), Some("{}"));
}

#[test]
fn a_view_with_an_old_catalog_gets_the_new_one() {
    let mut fixture = Fixture::new("", "");
    let hash = Some(fixture.project.targets().unwrap().catalog.hash);
    fixture.write(SHEET, HALF);
    fixture.view_with(|request| request.stage.catalog = hash.clone());
    fixture.write("Assets/New/New.uxml", uxml(""));
    let failure = fixture.failure(|request| request.stage.catalog = hash);
    assert_eq!(failure.code, ErrorCode::CATALOG_CHANGED);
    assert_eq!(failure.data.unwrap()["documents"][1]["path"], "Assets/New/New.uxml");
}

#[test]
fn panel_settings_scale_the_host() {
    let mut fixture = Fixture::new("", "");
    let screen = "  m_ScaleMode: 2\n  m_ReferenceResolution: {x: 200, y: 600}\n";
    for (fields, scale) in [
        ("  m_ScaleMode: 0\n  m_Scale: 2".to_owned(), 2.0),
        ("  m_ScaleMode: \"2\"\n  m_ReferenceResolution: {x: '100', y: 600}".into(), 4.0),
        ("  m_ScaleMode: 1\n  m_ReferenceDpi: 192\n  m_FallbackDpi: 96".into(), 0.5),
        (format!("{screen}  m_ScreenMatchMode: 0\n  m_Match: 0.5"), 1.25),
        ("  m_ScaleMode: 2\n  m_ReferenceResolution: {x: 1e-42, y: 300}\n  m_Match: 1".into(), 1.0),
        (format!("{screen}  m_ScreenMatchMode: 1"), 2.0),
        (format!("{screen}  m_ScreenMatchMode: 2"), 0.5),
    ] {
        fixture.write("Assets/Panel.asset", panel_settings(&fields));
        let view = fixture.view_with(|request| {
            (request.stage.theme, request.stage.panel_settings) =
                (Some(Theme::Runtime), Some("Assets/Panel.asset".into()));
        });
        assert_eq!(
            (view.scale, view.width, view.nodes[0].bounds.width),
            (scale, 400, 400.0 / scale),
            "{fields}"
        );
    }
}

#[test]
fn a_panel_in_world_space_is_said_not_to_be_modelled() {
    let mut fixture = Fixture::new("", "");
    for (mode, is_said) in [(0, false), (1, true)] {
        fixture.write("Assets/Panel.asset", panel_settings(&format!("  m_RenderMode: {mode}")));
        let view = fixture.view_with(|request| {
            (request.stage.theme, request.stage.panel_settings) =
                (Some(Theme::Runtime), Some("Assets/Panel.asset".into()));
        });
        let mut notes = view.reply.diagnostics.iter();
        assert_eq!(notes.any(|note| note.message.contains("world space is not modelled")), is_said);
    }
}

#[test]
fn a_sprite_is_cut_from_its_sheet() {
    let mut fixture = Fixture::new(
        "<Image name='sprite' source='Atlas.png#b'/><Image name='whole' source='Atlas.png'/>",
        "Image {align-self: flex-start}",
    );
    fixture.write("Assets/Atlas.png", png(64, 32, [255; 4]));
    let sprite = |name, width| {
        format!(
            "    - serializedVersion: 2\n      name: {name}\n      rect:\n        x: 0\n        y: 0\n        width: {width}\n        height: 16\n"
        )
    };
    fixture.write(
        "Assets/Atlas.png.meta",
        format!(
            "  spriteMode: 2\n  textureType: 8\n  spriteSheet:\n    sprites:\n{}{}",
            sprite("a", 8),
            sprite("b", 24)
        ),
    );
    let view = fixture.view();
    assert_eq!((&view.rect("sprite")[2..], &view.rect("whole")[2..]), (&[24.0, 16.0][..], &[64.0, 32.0][..]));
}

#[test]
fn a_font_asset_leads_to_its_font_file() {
    let mut fixture =
        Fixture::new("<Label name='it'/>", "Label {-unity-font-definition: url('Font SDF.asset')}");
    fixture.write("Assets/Font SDF.asset", format!("  m_SourceFontFileGUID: {}\n", guid('a')));
    assert_has(fixture.view().notes(NotModelled), "the default font stands in");
    fixture.write_asset("Assets/Font.ttf", "version https://git-lfs.github.com/spec/v1", 'a');
    assert_has(fixture.view().notes(MissingAsset), "cannot use `Assets/Font.ttf`: it is a Git LFS pointer");
}

#[test]
fn a_file_that_is_there_is_never_called_missing() {
    let view_of = |url: &str| {
        let mut fixture = Fixture::new("<Box/>", &format!("Box {{background-image: url('{url}')}}"));
        for file in ["Theme.tss", "Hero.aseprite", "Sky.gradient"] {
            fixture.write(&format!("Assets/{file}"), "");
        }
        fixture.view()
    };
    let part = format!("?fileID=-7&guid={}&type=3#arrow", guid('a'));
    for (url, note) in [
        (format!("Theme.tss{part}"), "the image inside `Theme.tss` is left out"),
        (format!("Sky.gradient{part}"), "the image inside `Sky.gradient` is left out"),
        ("Hero.aseprite".into(), "only PNG, JPEG, TGA, PSD and SVG are drawn"),
    ] {
        let view = view_of(&url);
        assert_has(view.notes(NotModelled), note);
        assert!(view.notes(MissingAsset).is_empty(), "{url}");
    }
    assert_has(view_of("Theme.tss").notes(MissingAsset), "`Theme.tss` is there, but is no image");
}

#[test]
fn read_image_returns_only_pictures() {
    let mut fixture = Fixture::empty();
    let picture = png(2, 2, [9; 4]);
    fixture.write("Mockups/a.png", &picture);
    fixture.write("Mockups/b.png", "not a picture");
    let mut read = |path: &str| fixture.project.read_image(&ReadImage { path: path.into() });
    assert_eq!(read("Mockups/a.png").unwrap(), Picture::png(picture));
    assert_eq!(read("Mockups/b.png").unwrap_err().code, ErrorCode::INVALID_ARGUMENT);
    assert_eq!(read("Mockups/c.png").unwrap_err().code, ErrorCode::NOT_FOUND);
}

#[test]
fn in_a_large_project_ui_folders_are_always_fresh_and_listing_finds_the_rest() {
    let mut fixture = Fixture::new("", "");
    for index in 0..4500 {
        fixture.write(&format!("Assets/Code/{}/{index}.cs", index / 100), "");
    }
    let hash = Some(fixture.project.targets().unwrap().catalog.hash);
    fixture.write("Assets/New.uxml", uxml(""));
    assert_eq!(fixture.failure(|request| request.stage.catalog = hash).code, ErrorCode::CATALOG_CHANGED);
    for folder in 0..45 {
        fixture.write(&format!("Assets/Code/{folder}/Far.uxml"), uxml("<Label name='it'/>"));
    }
    for folder in [0, 22, 44] {
        let target = Target::Document { path: format!("Assets/Code/{folder}/Far.uxml") };
        fixture.view_with(|request| request.stage.target = target).node("it");
    }
    assert_eq!(fixture.project.targets().unwrap().catalog.documents.len(), 47);
}

#[test]
fn an_svg_is_trimmed_unless_its_importer_keeps_the_viewport() {
    let mut fixture = Fixture::new("<Image name='it' source='a.svg'/>", "Image {align-self: flex-start}");
    let svg =
        "<svg xmlns='http://www.w3.org/2000/svg' width='40' height='40'><rect width='10' height='10'/></svg>";
    fixture.write("Assets/a.svg", svg);
    assert_eq!(fixture.view().rect("it")[2], 10.0);
    fixture.write("Assets/a.svg.meta", "  viewportOptions: 1");
    assert_eq!(fixture.view().rect("it")[2], 40.0);
}

#[test]
fn a_made_up_guid_of_zeros_falls_back_to_the_path() {
    let link =
        format!("<Style src='project://database/Assets/Other.uss?guid={}'/><Label name='it'/>", guid('0'));
    let mut fixture = Fixture::new(&link, "");
    fixture.write("Assets/Other.uss", "Label {opacity: 0.5}");
    assert_eq!(fixture.view().style("it", "opacity"), "0.5");
}

#[test]
fn a_project_whose_folder_has_gone_says_so() {
    let mut fixture = Fixture::new("", "");
    std::fs::remove_dir_all(fixture.path("")).unwrap();
    assert_has(fixture.project.targets().unwrap_err().message, "is gone");
}

#[cfg(unix)]
#[test]
fn a_folder_that_was_not_searched_is_named() {
    let (inside, outside) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    std::fs::write(inside.path().join("A.uxml"), "<UXML/>").unwrap();
    std::os::unix::fs::symlink(outside.path(), inside.path().join("Shared")).unwrap();
    let mut project = uihub_headless::Project::open(inside.path()).unwrap();
    project.targets().unwrap();
    let warning = "These were not searched for documents: Shared (a link that leads out of the project).";
    assert_eq!(project.warnings(), [warning]);
}
