//! `uihub check`: audits a project's screens and compares them with baselines, for CI.

mod baselines;
mod html;
mod junit;
mod outcome;

use std::{collections::HashSet, path::PathBuf, time::Instant};

use anyhow::{Result, bail};
use serde::Deserialize;
use serde_json::{Value, json};
use uihub_analysis::words::{count, describe, one_line};
use uihub_protocol::{Diagnostic, ErrorCode, PREVIEW_FILE};

use self::{
    baselines::Baselines,
    outcome::{Finding, MAX_LINE_CHARS, Outcome},
};
use super::{
    AlreadyReported, UsageError, files,
    output::print,
    progress::Progress,
    session::{ListedTarget, Session},
};
use crate::{auth::Role, client::HubArgs, state_dir::StateDir, tools::ui::audit::MAX_FINDINGS};

/// Unity does not import a folder whose name starts with a dot.
const BASELINES_FOLDER: &str = ".ui-baselines";

#[derive(clap::Args)]
pub struct Args {
    /// A Unity project, a package or any folder of UXML
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Check only this preview or document. May be repeated [default: every preview, or else every document]
    #[arg(long, value_name = "ID")]
    target: Vec<String>,
    /// Audit at these widths [default: each preview's own]
    #[arg(long, value_name = "PX,...", value_delimiter = ',')]
    widths: Vec<u32>,
    /// Audit in these themes [default: each preview's own]
    #[arg(long, value_name = "THEME,...", value_delimiter = ',', value_parser = ["editor-dark", "editor-light", "runtime"])]
    themes: Vec<String>,
    /// Run only these rules [default: all]
    #[arg(long, value_name = "RULE,...", value_delimiter = ',')]
    rules: Vec<String>,
    /// Also audit with every text this many times as long, from 1 to 4
    #[arg(long, value_name = "FACTOR")]
    text_scale: Option<f32>,
    /// The folder of baseline pictures [default: .ui-baselines in DIR, if there is one]
    #[arg(long, value_name = "DIR")]
    baselines: Option<PathBuf>,
    /// Save the screens as they are now as the baselines
    #[arg(long)]
    update_baselines: bool,
    /// The percentage of pixels that may differ from a baseline
    #[arg(long, value_name = "PERCENT", default_value_t = 0.0, value_parser = percentage)]
    max_changed: f64,
    /// Write a JUnit report
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write an HTML report that holds its own pictures
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Check this project of a running hub, such as a Unity Editor, and not DIR with the headless engine
    #[arg(long, value_name = "ID_OR_NAME")]
    project: Option<String>,
    #[command(flatten)]
    hub: HubArgs,
}

fn percentage(text: &str) -> Result<f64, &'static str> {
    let number = text.strip_suffix('%').unwrap_or(text).parse().ok();
    number
        .filter(|number| (0.0..=100.0).contains(number))
        .ok_or("give a percentage from 0 to 100, such as 0.5")
}

pub async fn run(args: Args, state: StateDir) -> Result<()> {
    let session = match &args.project {
        Some(project) => Session::connected(args.hub.client(&state, Role::Look)?, project.clone()),
        None => Session::headless(&args.dir).await?,
    };
    let checked = check(&session, &args).await;
    session.close().await;
    let (title, outcomes) = checked?;

    if let Some(path) = &args.junit {
        files::save(path, junit::report(&title, &outcomes).as_bytes())?;
    }
    if let Some(path) = &args.html {
        files::save(path, html::report(&title, &outcomes).as_bytes())?;
    }
    print(format!("{title}: {}", outcome::summary(&outcomes)))?;
    if outcomes.iter().all(Outcome::passed) { Ok(()) } else { Err(AlreadyReported.into()) }
}

/// Prints findings as they come. Returns the project's title too.
async fn check(session: &Session, args: &Args) -> Result<(String, Vec<Outcome>)> {
    let listed = session.targets().await?;
    let of_kind =
        |kind: &str| Vec::from_iter(listed.targets.iter().filter(|t| t.kind == kind).map(|t| t.id.clone()));
    let choices = [args.target.clone(), of_kind("preview"), of_kind("document")];
    let Some(targets) = choices.into_iter().find(|targets| !targets.is_empty()) else {
        bail!("{} has no UXML documents, so there is nothing to check", listed.project.name);
    };
    let folder = args
        .baselines
        .clone()
        .unwrap_or(args.dir.join(BASELINES_FOLDER))
        .join(files::file_name(&listed.project.engine));
    let baselines = (args.baselines.is_some() || args.update_baselines || folder.is_dir())
        .then_some(Baselines { folder, update: args.update_baselines, max_changed: args.max_changed });

    let progress = Progress::new(targets.len());
    let mut printed = HashSet::new();
    // A fault in a shared sheet shows in every target that uses it, and is printed once.
    let mut tell = |outcome: &Outcome| {
        progress.suspend(|| {
            for warning in outcome.warnings.iter().filter(|&warning| printed.insert(warning.clone())) {
                eprintln!("warning: {}", one_line(warning, MAX_LINE_CHARS));
            }
            let mut new = outcome.findings.iter().filter(|finding| printed.insert(finding.headline()));
            new.try_for_each(|finding| print(finding.in_full(&outcome.target)))
        })
    };
    let previews = preview_file(session).await?;
    tell(&previews)?;
    let mut outcomes = Vec::from_iter(Some(previews).filter(|previews| !previews.passed()));
    for target in targets {
        progress.start(&target);
        let mut outcome = check_target(session, args, baselines.as_ref(), target).await?;
        let file = listed.targets.iter().find(|listed| listed.id == outcome.target);
        let file = file.map(|ListedTarget { path, .. }| path.clone());
        for finding in outcome.findings.iter_mut().filter(|finding| finding.file.is_none()) {
            finding.file.clone_from(&file);
        }
        outcome.drop_refs();
        tell(&outcome)?;
        outcomes.push(outcome);
    }
    Ok((format!("{} ({})", listed.project.name, listed.project.engine), outcomes))
}

/// A broken preview is not listed as a target, and must not pass unseen.
async fn preview_file(session: &Session) -> Result<Outcome> {
    #[derive(Deserialize)]
    struct Reloaded {
        diagnostics: Vec<Diagnostic>,
    }
    let (Reloaded { diagnostics }, _) =
        session.call("ui_reload", json!({ "paths": [PREVIEW_FILE] })).await??;
    let (errors, others): (Vec<_>, Vec<_>) =
        diagnostics.into_iter().partition(|d| d.severity == uihub_protocol::Severity::Error);
    let finding = |Diagnostic { message, file, line, .. }| Finding {
        file,
        line,
        ..Finding::new("syntax", message, "")
    };
    Ok(Outcome {
        target: PREVIEW_FILE.into(),
        findings: errors.into_iter().map(finding).collect(),
        warnings: others.iter().map(describe).collect(),
        ..Outcome::default()
    })
}

async fn check_target(
    session: &Session,
    args: &Args,
    baselines: Option<&Baselines>,
    target: String,
) -> Result<Outcome> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Audited {
        target: String,
        findings: Vec<Finding>,
        finding_count: usize,
        warnings: Vec<String>,
        #[serde(default)]
        assumed: Vec<String>,
    }
    let started = Instant::now();
    let view = json!({ "target": target, "widths": Some(&args.widths).filter(|widths| !widths.is_empty()) });
    let mut outcome = Outcome { target, ..Outcome::default() };
    let audit = json!({
        "themes": args.themes,
        "rules": args.rules,
        "textScale": args.text_scale,
        "picture": args.html.is_some(),
        "maxFindings": MAX_FINDINGS,
        "format": "json",
    });
    match session.call::<Audited>("ui_audit", merged(&view, audit)).await? {
        Ok((audited, pictures)) => {
            let left = audited.finding_count.saturating_sub(audited.findings.len());
            // The id, however the target was named, since baselines go by it.
            outcome.target = audited.target;
            (outcome.assumed, outcome.warnings) = (audited.assumed, audited.warnings);
            outcome.warnings.extend((left > 0).then(|| format!("{} left out.", count(left, "more finding"))));
            outcome.findings = audited.findings;
            outcome
                .pictures
                .extend(pictures.into_iter().map(|picture| ("Findings".to_owned(), picture.data)));
        }
        Err(mut failure) => {
            // The flags are at fault only if the target can be audited without them.
            if failure.code == ErrorCode::INVALID_ARGUMENT {
                let plain = json!({ "target": outcome.target, "format": "json" });
                let Err(own) = session.call::<Audited>("ui_audit", plain).await? else {
                    bail!(UsageError::new(failure.message))
                };
                failure = own;
            }
            outcome.findings.push(Finding::of_failure(&failure));
            return Ok(outcome);
        }
    }
    let wants_picture = args.html.is_some() && outcome.pictures.is_empty();
    if baselines.is_some() || wants_picture {
        match baselines::screenshots(session, view).await? {
            Err(failure) => outcome.findings.push(Finding::of_failure(&failure)),
            Ok(screens) => {
                for (width, image) in screens {
                    let before = outcome.pictures.len();
                    baselines.map(|baselines| baselines.check(&mut outcome, width, &image)).transpose()?;
                    // A difference from the baseline has shown the screen already.
                    if wants_picture && outcome.pictures.len() == before {
                        outcome
                            .pictures
                            .push((format!("Width {width}"), uihub_analysis::picture::encode(&image)?));
                    }
                }
            }
        }
    }
    Ok(Outcome { duration: started.elapsed(), ..outcome })
}

fn merged(base: &Value, more: Value) -> Value {
    let members = [base, &more].into_iter().filter_map(Value::as_object).flatten();
    Value::Object(members.map(|(name, value)| (name.clone(), value.clone())).collect())
}
