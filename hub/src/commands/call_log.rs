use std::time::Duration;

use anyhow::Result;
use uihub_call_log::{
    CallLogEntry, CallLogQuery,
    store::{CallLogStore, MAX_QUERY_ROWS},
};
use uihub_state::{
    StateDir,
    time::{format_time, now_ms},
};

use super::output::{print_json, print_table};

#[derive(clap::Args)]
pub struct Args {
    /// How many of the newest calls to show
    #[arg(long, short = 'n', default_value_t = 50, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_QUERY_ROWS)))]
    limit: u32,
    /// Only calls within this long, such as 2h or 7d
    #[arg(long, value_name = "TIME", value_parser = super::time_span::parse)]
    since: Option<Duration>,
    /// Only calls older than the one with this id
    #[arg(long, value_name = "ID")]
    before: Option<i64>,
    /// Only calls with the token of this name
    #[arg(long, value_name = "NAME")]
    caller: Option<String>,
    /// Only calls of this tool or task
    #[arg(long)]
    tool: Option<String>,
    /// Only calls to the project with exactly this id or name (repeatable)
    #[arg(long)]
    project: Vec<String>,
    /// Only calls that failed
    #[arg(long)]
    failed: bool,
    /// Print JSON, with every field
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, state: StateDir) -> Result<()> {
    let mut entries = CallLogStore::open(&state)?.query(&CallLogQuery {
        limit: args.limit,
        before: args.before,
        since_ms: args.since.map(|span| now_ms() - i64::try_from(span.as_millis()).unwrap_or(i64::MAX)),
        caller: args.caller,
        tool: args.tool,
        projects: args.project,
        only_failed: args.failed,
        ..CallLogQuery::default()
    })?;
    super::token::note_if_unserved(&state);
    entries.reverse();
    if args.json {
        return print_json(&entries);
    }
    print_table(["ID", "TIME", "CALLER", "PROJECT", "CALL", "OUTCOME", "TOOK"], entries.into_iter().map(row))
}

fn row(entry: CallLogEntry) -> [String; 7] {
    let call: Vec<_> = [Some(entry.tool), entry.task, entry.target].into_iter().flatten().collect();
    [
        entry.id.to_string(),
        format_time(entry.started_ms),
        entry.caller,
        entry.project_name.unwrap_or_else(|| "-".to_owned()),
        call.join(" "),
        entry.outcome.into_owned(),
        format!("{:.0} ms", entry.duration_ms),
    ]
}
