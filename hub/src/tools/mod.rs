//! The tools that agents call. Each is one file that implements [`Tool`], and one line in [`BUILT_IN`].

mod arguments;
mod context;
mod custom;
mod dispatch;
mod heavy;
mod job_result;
mod list_projects;
mod list_tasks;
mod once;
mod record;
#[cfg(test)]
mod reference;
mod reply;
mod run_task;
pub mod schema;
mod select_project;
mod status;
mod task_reply;
pub mod ui;

use std::sync::{Arc, LazyLock};

pub use context::{Agent, Context};
use futures_util::future::BoxFuture;
pub use list_projects::ProjectSummary;
pub use reply::{Reply, ToolResult, base64, picture_type};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use uihub_protocol::Effect;

pub type JsonObject = Map<String, Value>;

/// In the order in which they are listed.
pub static BUILT_IN: LazyLock<Vec<BuiltIn>> = LazyLock::new(|| {
    vec![
        BuiltIn::of::<list_projects::ListProjects>(),
        BuiltIn::of::<select_project::SelectProject>(),
        BuiltIn::of::<status::Status>(),
        BuiltIn::of::<ui::list_targets::ListTargets>(),
        BuiltIn::of::<ui::inspect::Inspect>().acting_where_allowed(),
        BuiltIn::of::<ui::screenshot::Screenshot>().acting_where_allowed(),
        BuiltIn::of::<ui::reload::Reload>().acting_where_allowed(),
        BuiltIn::of::<ui::explain::Explain>().acting_where_allowed(),
        BuiltIn::of::<ui::audit::Audit>().acting_where_allowed(),
        BuiltIn::of::<ui::compare::Compare>().acting_where_allowed(),
        BuiltIn::of::<ui::interact::Interact>(),
        BuiltIn::of::<list_tasks::ListTasks>(),
        BuiltIn::of::<run_task::RunTask>(),
        BuiltIn::of::<job_result::JobResult>(),
    ]
});

pub trait Tool: 'static {
    const NAME: &'static str;
    const DESCRIPTION: &'static str;
    /// The least that a caller's role must allow. [`Context::call`] checks each call's own effect too.
    const EFFECT: Effect = Effect::Look;
    /// Tells clients that the tool never changes anything, so that they need not ask their user.
    const READ_ONLY: bool = matches!(Self::EFFECT, Effect::Look);
    /// Adds the `project` argument that [`Context::project`] reads.
    const TAKES_PROJECT: bool = true;
    /// The tool returns in time by itself, and is never turned into a job.
    const KEEPS_OWN_TIME: bool = false;

    /// Doc comments on the fields become their descriptions.
    type Args: DeserializeOwned + JsonSchema + Send;

    /// The future is dropped if the caller cancels.
    fn run(cx: &Context, args: Self::Args) -> impl Future<Output = ToolResult> + Send;
}

/// A tool as a client sees it.
#[derive(Debug, Clone, PartialEq)]
pub struct Listing {
    pub name: String,
    pub title: Option<String>,
    pub description: String,
    pub input_schema: Arc<JsonObject>,
    pub read_only: bool,
}

pub struct BuiltIn {
    pub listing: Listing,
    pub effect: Effect,
    acts_where_allowed: bool,
    takes_project: bool,
    keeps_own_time: bool,
    run: for<'a> fn(&'a Context, JsonObject) -> BoxFuture<'a, ToolResult>,
}

impl BuiltIn {
    fn of<T: Tool>() -> Self {
        let mut input_schema = schema::portable::<T::Args>();
        if T::TAKES_PROJECT {
            schema::add_project(&mut input_schema);
        }
        Self {
            listing: Listing {
                name: T::NAME.to_owned(),
                title: None,
                description: T::DESCRIPTION.to_owned(),
                input_schema: Arc::new(input_schema),
                read_only: T::READ_ONLY,
            },
            effect: T::EFFECT,
            acts_where_allowed: false,
            takes_project: T::TAKES_PROJECT,
            keeps_own_time: T::KEEPS_OWN_TIME,
            run: |cx, args| Box::pin(async move { T::run(cx, arguments::parse(args)?).await }),
        }
    }

    /// For a tool that only looks, unless its caller may act: then it may import files or restyle a live target.
    fn acting_where_allowed(self) -> Self {
        Self { acts_where_allowed: true, ..self }
    }

    fn listing_for(&self, agent: &Agent) -> Listing {
        let may_act = self.acts_where_allowed && agent.identity.role.allows(Effect::Act);
        Listing { read_only: self.listing.read_only && !may_act, ..self.listing.clone() }
    }
}

fn built_in(name: &str) -> Option<&'static BuiltIn> {
    BUILT_IN.iter().find(|tool| tool.listing.name == name)
}

pub fn built_in_names() -> impl Iterator<Item = &'static str> {
    BUILT_IN.iter().map(|tool| tool.listing.name.as_str())
}

pub fn is_built_in(name: &str) -> bool {
    built_in(name).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_schema_suits_every_client() {
        for Listing { name, input_schema, .. } in BUILT_IN.iter().map(|tool| &tool.listing) {
            assert_eq!(schema::check_portable(&Value::Object((**input_schema).clone())), Ok(()), "{name}");
        }
    }
}
