//! The command line. Each command is one file, with its `Args` and a `run`.

mod attach;
mod baseline;
mod ca;
mod calibrate;
mod call;
mod call_log;
mod check;
mod config;
mod conformance;
mod dashboard;
mod discover;
mod doctor;
mod files;
mod headless;
mod hosted;
mod invite;
mod logging;
mod mcp;
mod output;
mod private_hub;
mod progress;
#[cfg(test)]
mod reference;
mod serve;
mod session;
mod signals;
mod test;
mod time_span;
mod token;
mod usages;

use std::{io, path::PathBuf, process::ExitCode};

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use uihub_state::StateDir;

use crate::usage::UsageError;

/// Lets AI agents see, check and use your team's user interfaces
#[derive(Parser)]
#[command(name = "uihub", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Where the hub keeps its keys, tokens and address [default: your own; also UIHUB_STATE_DIR]
    #[arg(long, global = true, value_name = "DIR", help_heading = EVERY_COMMAND)]
    state_dir: Option<PathBuf>,
    #[command(flatten)]
    logging: logging::Args,
}

const EVERY_COMMAND: &str = "For every command";

#[derive(Subcommand)]
enum Command {
    /// Run the hub
    Serve(serve::Args),
    /// Audit a project's screens and compare them with baselines or another revision, for CI
    Check(Box<check::Args>),
    /// Say where a variable, class or UI file is used, or list what is not
    Usages(usages::Args),
    /// Run saved flows: steps with assertions, on a project, a folder of UXML or a web page
    Test(Box<test::Args>),
    /// Measure the headless engine's layout against a connected Unity Editor's
    Calibrate(calibrate::Args),
    /// Print the set-up for an MCP client
    Config(config::Args),
    /// Print one string that joins another machine to this hub
    Invite(invite::Args),
    /// Join a hub with a folder of UXML, without Unity
    Headless(headless::Args),
    /// Join a hub with an Android, iOS or macOS app, through Appium
    Attach(attach::Args),
    #[command(hide = true)]
    Hosted(hosted::Args),
    /// Speak MCP over stdio, starting the local hub if none runs
    Mcp(mcp::Args),
    /// Call one tool, print its text and save its pictures
    Call(call::Args),
    /// Print a link that signs you in to the dashboard, and open it
    Dashboard(dashboard::Args),
    /// Create, list and revoke tokens
    #[command(subcommand)]
    Token(token::Args),
    /// Test each step from here to the hub and its projects
    Doctor(doctor::Args),
    /// Show the call log: who called what, and how it ended. To audit screens, use `check`
    #[command(alias = "audit")]
    CallLog(call_log::Args),
    /// Print the certificate authority that HTTPS clients must trust
    Ca(ca::Args),
    /// List the hubs that announce themselves on this network
    Discover(discover::Args),
    /// Check an engine against the protocol
    Conformance(conformance::Args),
    /// Print the script that completes uihub's commands in a shell
    Completions { shell: clap_complete::Shell },
}

impl Command {
    async fn run(self, state: StateDir) -> Result<()> {
        match self {
            Self::Serve(args) => serve::run(args, state).await,
            Self::Headless(args) => headless::run(args, state).await,
            Self::Attach(args) => attach::run(args, state).await,
            Self::Hosted(args) => hosted::run(args, state).await,
            Self::Mcp(args) => mcp::run(args, state).await,
            Self::Call(args) => call::run(args, state).await,
            Self::Dashboard(args) => dashboard::run(args, state).await,
            Self::Token(args) => token::run(args, state).await,
            Self::Check(args) => check::run(*args, state).await,
            Self::Usages(args) => usages::run(args).await,
            Self::Test(args) => test::run(*args, state).await,
            Self::Calibrate(args) => calibrate::run(args, state).await,
            Self::Config(args) => config::run(args, state).await,
            Self::Invite(args) => invite::run(args, state).await,
            Self::Doctor(args) => doctor::run(args, state).await,
            Self::CallLog(args) => call_log::run(args, state),
            Self::Ca(args) => ca::run(args, state),
            Self::Discover(args) => discover::run(args).await,
            Self::Conformance(args) => conformance::run(args, state).await,
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "uihub", &mut script);
                output::print(String::from_utf8_lossy(&script))
            }
        }
    }
}

/// The command has already said what failed. This exits with 1 and prints nothing more.
#[derive(Debug, thiserror::Error)]
#[error("the command failed")]
pub struct AlreadyReported;

pub fn main() -> ExitCode {
    let Cli { command, state_dir, logging } = Cli::parse();
    logging.start();
    let outcome = StateDir::resolve(state_dir).and_then(|state| {
        let runtime = tokio::runtime::Runtime::new()?;
        let outcome = runtime.block_on(command.run(state));
        // A read of stdin, or a render, would otherwise hold the exit up.
        runtime.shutdown_background();
        outcome
    });
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.is::<AlreadyReported>() => ExitCode::FAILURE,
        // The reader has had all it wants, as with `| head`.
        Err(error) if error.downcast_ref().is_some_and(is_broken_pipe) => ExitCode::SUCCESS,
        Err(error) => {
            output::print_error(&error);
            ExitCode::from(if error.is::<UsageError>() { 2 } else { 1 })
        }
    }
}

fn is_broken_pipe(error: &output::StdoutError) -> bool {
    error.0.kind() == io::ErrorKind::BrokenPipe
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_arguments_are_consistent() {
        Cli::command().debug_assert();
    }

    #[test]
    fn the_reference_is_fresh() {
        reference::assert_fresh(Cli::command());
    }
}
