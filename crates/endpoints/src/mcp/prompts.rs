//! The manual's guides as MCP prompts, which clients offer as slash commands.

use serde_json::{Value, json};
use uihub_tools::JsonObject;

struct Guide {
    name: &'static str,
    description: &'static str,
    /// Markdown, which starts with its title. `npm run build` copies it from `docs/guides/`.
    page: &'static str,
}

const GUIDES: [Guide; 3] = [
    Guide {
        name: "screen-from-mock-up",
        description: "Build a screen in UXML and USS, and check it against a mock-up at several sizes.",
        page: include_str!("../../assets/guides/screen-from-mock-up.md"),
    },
    Guide {
        name: "why-is-it-cut-off",
        description: "Find out why a label is cut off or has the wrong colour, and mend it.",
        page: include_str!("../../assets/guides/why-is-it-cut-off.md"),
    },
    Guide {
        name: "apply-a-fix",
        description: "Audit a screen, and apply the fixes that the audit has tried.",
        page: include_str!("../../assets/guides/apply-a-fix.md"),
    },
];

pub fn list() -> Vec<Value> {
    let prompt = |guide: &Guide| {
        json!({
            "name": guide.name,
            "title": guide.page.lines().next().unwrap_or_default().trim_start_matches("# "),
            "description": guide.description,
            "arguments": [{ "name": "target", "description": "The screen to work on.", "required": false }],
        })
    };
    GUIDES.iter().map(prompt).collect()
}

pub fn get(name: &str, arguments: &JsonObject) -> Result<Value, String> {
    let guide = GUIDES.iter().find(|guide| guide.name == name).ok_or_else(|| {
        format!("there is no such prompt; choose one of {}", GUIDES.map(|guide| guide.name).join(", "))
    })?;
    let screen = match arguments.get("target").and_then(Value::as_str).map(str::trim) {
        None | Some("") => "the screen that I am working on".to_owned(),
        Some(target) => format!("the target {}", Value::from(target)),
    };
    let text = format!(
        "Follow this guide with uihub's tools, for {screen}. Its files and elements are only examples.\n\n{}",
        guide.page
    );
    let message = json!({ "role": "user", "content": { "type": "text", "text": text } });
    Ok(json!({ "description": guide.description, "messages": [message] }))
}
