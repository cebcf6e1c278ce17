//! What this machine's hub needs in order to start.

use uihub_endpoints::http::Listeners;
use uihub_server::{settings::Settings, stores};
use uihub_state::StateDir;

use super::Report;

/// Returns the settings of the hub, if it is running.
pub fn check(state: &StateDir, report: &mut Report) -> Option<Settings> {
    if state.path().exists() {
        report.step("state", state.check_writable(), |()| state.path().display().to_string());
        check_privacy(state, report);
        report.step("stores", stores::verify(state), |()| "intact".to_owned());
    } else {
        report
            .note("state", format_args!("{} does not exist, so no hub has run here", state.path().display()));
    }
    check_proxy(report);

    let planned = report.step("settings", Settings::planned(state), |_| "valid".to_owned());
    if state.running_hub().is_ok_and(|hub| hub.is_some()) {
        return Settings::in_force(state).ok();
    }
    if let Err(error) = Listeners::loopback(planned?.port) {
        report.fail("port", error);
    }
    None
}

#[cfg(unix)]
fn check_privacy(state: &StateDir, report: &mut Report) {
    use std::os::unix::fs::PermissionsExt;

    let holds_secrets = |name: &str| name == "hub.json" || name.ends_with(".db") || name.contains("-key");
    for file in state.path().read_dir().into_iter().flatten().flatten() {
        let is_exposed = file.metadata().is_ok_and(|meta| meta.permissions().mode() & 0o077 != 0);
        if is_exposed && holds_secrets(&file.file_name().to_string_lossy()) {
            let path = file.path();
            report.fail("state", format_args!("other users can open {}: `chmod 600` it", path.display()));
        }
    }
}

/// Files on Windows take their rights from their folder, and a user's own folders are private.
#[cfg(not(unix))]
fn check_privacy(state: &StateDir, report: &mut Report) {
    if !std::env::home_dir().is_some_and(|home| state.path().starts_with(home)) {
        report.note("state", "it is outside your profile: make sure that other users cannot read it");
    }
}

fn check_proxy(report: &Report) {
    let variable = |name: &str| std::env::var(name).or_else(|_| std::env::var(name.to_uppercase())).ok();
    let is_exempt = variable("no_proxy").is_some_and(|list| list.contains("127.0.0.1") || list.trim() == "*");
    if variable("http_proxy").is_some_and(|proxy| !proxy.is_empty()) && !is_exempt {
        let advice = "add 127.0.0.1 to no_proxy, or an MCP client that speaks HTTP may send its token there";
        report.note("proxy", format_args!("http_proxy is set: {advice}"));
    }
}
