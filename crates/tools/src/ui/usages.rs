use std::{collections::HashSet, fmt::Write};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uihub_analysis::{
    plan::{Plan, ViewSpec},
    words::{bad_reply, count, invalid, list, one_line, place},
};
use uihub_previews::{
    library::{Library, ListedTarget},
    paths,
};
use uihub_protocol::{Answer, Effect, ErrorCode, Failure, Frame, ViewReply, Want, method::Method};
use uihub_relay::{
    budget,
    router::{Project, ProjectStamp},
};
use uihub_usages::{
    Definition, Inquiry, Subject, Unused, UnusedKind, Use, roots,
    sources::{ReadSources, Search, Sources, ViewAfterSources},
    unused,
};

use super::{
    about::bounded,
    args::{Asked, Format, given, within},
    budget::Budget,
    libraries, short_paths,
    view::{self, Question, View},
};
use crate::{Context, Tool, ToolResult, TypedTool};

/// Limit: the value of `maxResults`. It is an `invalid_argument`.
pub const MAX_RESULTS: usize = 50_000;
const NO_SCRIPTS: &str = "The project has no C#, so what code adds or loads was not seen.";

pub struct Usages;

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Args {
    pub query: Option<String>,
    #[serde(default)]
    pub unused: bool,
    pub max_results: Option<usize>,
    pub format: Option<Format>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct UsagesReply {
    pub project: ProjectStamp,
    #[serde(flatten)]
    pub found: Found,
    /// How many entries of its lists are left out.
    pub omitted: usize,
    pub warnings: Vec<String>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(untagged, rename_all_fields = "camelCase")]
#[schemars(rename = "UsagesFound")]
pub enum Found {
    Usages {
        /// A file by its whole path.
        query: String,
        definitions: Vec<Definition>,
        uses: Vec<Use>,
        /// What may use it, in screens that cannot be told.
        uncertain: Vec<Use>,
        /// The ids of the previews and documents that it reaches.
        targets: Vec<String>,
        /// How many there are, listed or not.
        target_count: usize,
    },
    Unused {
        /// All of these can be deleted together.
        unused: Vec<Unused>,
        /// Nothing surely uses these. Each has its `doubt`.
        uncertain: Vec<Unused>,
    },
}

impl Usages {
    pub fn can_search(project: &Project) -> bool {
        project.can(ReadSources::NAME)
    }
}

impl Tool for Usages {
    const NAME: &'static str = "ui_usages";
    const DESCRIPTION: &'static str = "Where `query` (a --variable, .class, sheet, template or image) is defined, \
        overridden and used, and which targets it reaches. `unused` lists dead rules, variables and files.";
    type Args = Args;

    async fn run(cx: &Context, args: Self::Args) -> ToolResult {
        let format = args.format.unwrap_or_default();
        let answer = Self::answer(cx, args).await?;
        Ok(match format {
            Format::Json => answer.into(),
            Format::Outline => short_paths::outline(cx, answer.value.outline()),
        })
    }
}

impl TypedTool for Usages {
    type Reply = UsagesReply;

    async fn answer(cx: &Context, args: Args) -> Result<Answer<UsagesReply>, Failure> {
        let most = within("maxResults", args.max_results, 1..=MAX_RESULTS)?;
        let (project, query) = (cx.project()?, given(args.query));
        if !Self::can_search(&project) {
            let message = "only the headless engine reads a project's UXML and USS as a whole. Run `uihub usages` in \
                the project's folder, or join that with `uihub headless DIR`.";
            return Err(Failure::new(ErrorCode::UNSUPPORTED, message));
        }
        let (mut found, warnings) = match (query, args.unused) {
            (folder, true) => find_unused(cx, &project, folder).await?,
            (Some(query), false) => find_usages(cx, &project, &query).await?,
            (None, false) => {
                return Err(invalid("give `query` (a --variable, a .class or a file), or `unused: true`."));
            }
        };
        let omitted = found.cut_to_fit(most);
        let advice = (omitted > 0)
            .then(|| format!("{omitted} more are left out. Set `maxResults`, up to {MAX_RESULTS}."));
        let warnings = advice.into_iter().chain(bounded(warnings, "")).collect();
        Ok(UsagesReply { project: project.stamp(), found, omitted, warnings }.into())
    }
}

/// The id of each preview and document, with the files that its view starts from.
type Screens = Vec<(String, Vec<String>)>;

async fn read(cx: &Context, project: &Project, search: Search) -> Result<(Sources, Screens), Failure> {
    let sources = cx.call(project, &ReadSources { search }, Effect::Look).await?.value;
    let library = libraries::fetch(cx, project).await?.0;
    Ok((sources, Context::compute(move || screens(&library)).await?))
}

fn screens(library: &Library) -> Screens {
    let plan = |id: &str| library.plan(library.subject(Some(id), &[])?, ViewSpec::default());
    let roots =
        |target: &ListedTarget| plan(&target.id).map_or(vec![target.path.clone()], |plan| roots(&plan.stage));
    library.targets(&[], false).iter().map(|target| (target.id.clone(), roots(target))).collect()
}

/// `within` narrows it to the files whose path has that text.
async fn find_unused(
    cx: &Context,
    project: &Project,
    within: Option<String>,
) -> Result<(Found, Vec<String>), Failure> {
    let (sources, screens) = read(cx, project, Search::Everything).await?;
    Context::compute(move || {
        let mut all = unused(&sources, &HashSet::from_iter(screens.into_iter().flat_map(|(_, roots)| roots)));
        let within = within.map(|text| text.trim().replace('\\', "/")).unwrap_or_default();
        all.retain(|one| one.file.contains(&within) || one.selector.contains(&within));
        let (unused, uncertain) = all.into_iter().partition(|one| one.doubt.is_none());
        (
            Found::Unused { unused, uncertain },
            Vec::from_iter((!sources.has_scripts).then(|| NO_SCRIPTS.to_owned())),
        )
    })
    .await
}

async fn find_usages(cx: &Context, project: &Project, query: &str) -> Result<(Found, Vec<String>), Failure> {
    let subject = match Subject::parse(query) {
        Subject::File(path) => Subject::File(paths::in_project(&path, &project.info)?),
        other => other,
    };
    let (sources, screens) = read(cx, project, subject.search()).await?;
    let prepare = move || {
        let subject = subject.locate(&sources)?;
        let inquiry = Inquiry::new(subject.clone(), &sources);
        let undefined = inquiry
            .definitions
            .is_empty()
            .then(|| format!("No sheet defines it.{}", subject.suggestion(&sources)));
        Ok::<_, Failure>((subject.text().to_owned(), inquiry, Vec::from_iter(undefined)))
    };
    let (query, mut inquiry, mut warnings) = Context::compute(prepare).await??;
    let mut targets = Vec::new();
    for (id, roots) in screens {
        if let Some(is_reached) = inquiry.reaches(&roots) {
            targets.extend(is_reached.then_some(id));
            continue;
        }
        let asked = Asked { target: Some(id.clone()), spec: ViewSpec::default() };
        let frame = with_rules(cx, project, &asked).await;
        let _memory = cx.account().take(budget::Use::Hold);
        match frame {
            Ok(frame) => {
                let is_reached;
                (is_reached, inquiry) =
                    Context::compute(move || (inquiry.look(&roots, &frame), inquiry)).await?;
                targets.extend(is_reached.then_some(id));
            }
            Err(failure) => warnings.push(one_line(
                &format!("{id} may be reached too, but cannot be shown: {}", failure.message),
                400,
            )),
        }
    }
    let Inquiry { definitions, uses, uncertain, .. } = inquiry;
    Ok((
        Found::Usages { query, definitions, uses, uncertain, target_count: targets.len(), targets },
        warnings,
    ))
}

/// A screen's elements and the rules that they match, in its first size and locale.
async fn with_rules(cx: &Context, project: &Project, asked: &Asked) -> Result<Frame, Failure> {
    let want = Want { rules: true, ..Want::default() };
    let request = |plan: &Plan| {
        let mut request = plan.request(want.clone())?;
        request.viewports.truncate(1);
        Ok((ViewAfterSources(request), Effect::Look))
    };
    match view::ask(cx, project, asked, request).await {
        Err(failure) if failure.may_fit_in_parts() => {
            Ok(View::of(cx, project, asked, want).await?.shared(cx).trees[0].frame().clone())
        }
        answered => answered?.1.value.frames.into_iter().next().ok_or_else(|| bad_reply("no frame")),
    }
}

impl Question for ViewAfterSources {
    type Reply = ViewReply;

    async fn put(
        &self,
        cx: &Context,
        project: &Project,
        effect: Effect,
    ) -> Result<Answer<ViewReply>, Failure> {
        cx.call(project, self, effect).await
    }
}

impl Found {
    /// Returns how many entries it left out.
    fn cut_to_fit(&mut self, most: Option<usize>) -> usize {
        fn cut<T: Serialize>(
            all: &mut Vec<T>,
            budget: &mut Budget,
            parts: usize,
            most: Option<usize>,
        ) -> usize {
            let total = all.len();
            *all = budget.take(parts, std::mem::take(all).into_iter().take(most.unwrap_or(MAX_RESULTS)));
            total - all.len()
        }
        let budget = &mut Budget::new(most.is_some());
        match self {
            Self::Usages { definitions, uses, uncertain, targets, .. } => {
                cut(definitions, budget, 3, most)
                    + cut(uncertain, budget, 8, most)
                    + cut(targets, budget, 2, most)
                    + cut(uses, budget, 1, most)
            }
            Self::Unused { unused, uncertain } => {
                cut(uncertain, budget, 4, most) + cut(unused, budget, 1, most)
            }
        }
    }
}

impl UsagesReply {
    pub fn outline(&self) -> String {
        let mut text = String::new();
        let mut part = |title: &str, lines: Vec<String>| {
            if !lines.is_empty() {
                let _ = writeln!(text, "{title}:");
                lines.iter().for_each(|line| _ = writeln!(text, "  {}", one_line(line, 1000)));
            }
        };
        let headline = match &self.found {
            Found::Usages { query, definitions, uses, uncertain, targets, target_count } => {
                let of_use = |Use { file, line, text }: &Use| {
                    format!("{} {text}", place(file, Some(*line))).trim_end().to_owned()
                };
                part(
                    "Defined",
                    definitions.iter().filter(|one| one.selector.is_some()).map(of_definition).collect(),
                );
                part("Used", uses.iter().map(of_use).collect());
                part("Uncertain", uncertain.iter().map(of_use).collect());
                part("Targets", targets.clone());
                format!("{} reaches {}.", one_line(query, 400), count(*target_count, "target"))
            }
            Found::Unused { unused, uncertain } => {
                part("Unused", by_file(unused));
                part("Uncertain", by_file(uncertain));
                format!("{} unused, and {} uncertain.", unused.len(), uncertain.len())
            }
        };
        self.warnings
            .iter()
            .fold(format!("{headline}\n{text}"), |text, warning| format!("{text}Warning: {warning}\n"))
    }
}

fn of_definition(Definition { file, line, selector, value, overrides, target_count }: &Definition) -> String {
    let value = value.as_ref().map(|value| format!(" = {value}")).unwrap_or_default();
    let overrides =
        if overrides.is_empty() { String::new() } else { format!("; overrides {}", list(overrides)) };
    let (selector, targets) =
        (selector.as_deref().unwrap_or_default(), count(target_count.unwrap_or(0), "target"));
    format!("{} {selector}{value} (applies in {targets}{overrides})", place(file, Some(*line)))
}

/// A file's path is long, so it stands once.
fn by_file(all: &[Unused]) -> Vec<String> {
    let mut lines = Vec::new();
    for of_file in all.chunk_by(|a, b| a.file == b.file) {
        let doubt = |one: &Unused| one.doubt.as_ref().map(|doubt| format!(" ({doubt})")).unwrap_or_default();
        let (whole, parts): (Vec<_>, Vec<_>) = of_file.iter().partition(|one| one.kind == UnusedKind::File);
        lines.push(
            of_file[0].file.clone()
                + &whole.first().map(|one| format!(", the whole file{}", doubt(one))).unwrap_or_default(),
        );
        lines.extend(parts.iter().map(|one| format!("  {}: {}{}", one.line, one.selector, doubt(one))));
    }
    lines
}
