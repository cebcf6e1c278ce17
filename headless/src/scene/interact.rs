//! Answers `ui.interact`: hit-tested input, and what built-in controls do with it.

use uihub_protocol::{
    Answer, ErrorCode, Failure, Frame, InteractReply, InteractRequest, Modifier, Role, Selector, Step,
    StepOutcome, Want,
};

use super::{Scene, capture::Album, focus};
use crate::{
    controls::{self, Control, Gesture, Outcome},
    geometry::Point,
    layout,
    style::Visibility,
    tree::ElementId,
    widget::Tree,
};

/// How many matches an `ambiguous_selector` failure lists.
const LISTED_MATCHES: usize = 5;
/// Reported before and after, so that a change of state such as a hover shows.
const TELLING_STYLES: [&str; 3] = ["color", "background-color", "opacity"];
const NAMED_KEYS: &str = "Enter Escape Tab Space Backspace Delete Insert Home End PageUp PageDown \
    ArrowUp ArrowDown ArrowLeft ArrowRight F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12";

impl Scene<'_> {
    pub fn interact(mut self, request: &InteractRequest) -> Result<Answer<InteractReply>, Failure> {
        let viewport = request
            .viewport
            .ok_or_else(|| Failure::new(ErrorCode::INVALID_ARGUMENT, "a document needs a viewport"))?;
        self.check_layouts(request.steps.len() + 1)?;
        self.enter(viewport)?;
        let want = Want { styles: TELLING_STYLES.map(str::to_owned).into(), ..Want::default() };
        let before = self.frame(&want, None);
        self.transition = None;
        let mut album = Album::default();
        let mut steps = Vec::new();
        for step in &request.steps {
            let mut outcome = StepOutcome::default();
            outcome.error = self.step(step, &mut outcome, &mut album).err();
            self.restyle();
            self.settle();
            steps.push(outcome);
            if steps.last().is_some_and(|outcome| outcome.error.is_some()) {
                break;
            }
        }
        let after = self.frame(&want, None);
        self.loader
            .notes
            .not_modelled("no C# runs here: only what built-in controls do by themselves has happened");
        let reply = InteractReply { before, steps, after, logs: Vec::new(), diagnostics: self.diagnostics() };
        Ok(Answer { value: reply, pictures: album.pictures })
    }

    fn step(&mut self, step: &Step, outcome: &mut StepOutcome, album: &mut Album) -> Result<(), Failure> {
        let mut address = |scene: &Self, selector| {
            scene.only(selector).inspect(|&id| outcome.element = Some(scene.refs.of(id)))
        };
        match step {
            Step::Click { selector } => self.drag(address(self, selector)?, None, Point::default()),
            Step::Drag { selector, to, dx, dy } => {
                let (id, to) = (address(self, selector)?, to.as_ref().map(|to| self.only(to)).transpose()?);
                self.drag(id, to, Point { x: *dx, y: *dy })
            }
            Step::Hover { selector } => {
                let (_, hit) = self.aim(address(self, selector)?)?;
                focus::move_pointer(&mut self.tree, Some(hit));
                Ok(())
            }
            Step::Type { selector, text, clear } => self.type_text(address(self, selector)?, text, *clear),
            Step::Key { selector, key, modifiers } => {
                if let Some(selector) = selector {
                    let id = address(self, selector)?;
                    self.check_enabled(id)?;
                    focus::move_focus(&mut self.tree, id);
                }
                self.key(key_name(key)?, modifiers);
                Ok(())
            }
            Step::SetValue { selector, value } => {
                let id = address(self, selector)?;
                self.check_enabled(id)?;
                let outcome = controls::set_value(&mut self.tree, id, value);
                self.accepted(id, outcome)
            }
            Step::Scroll { selector, dx, dy } => self.scroll(address(self, selector)?, *dx, *dy),
            Step::WaitFor { selector, text, gone, .. } => {
                let found = self.wait_for(selector, text.as_deref(), *gone)?;
                outcome.element = found.map(|id| self.refs.of(id));
                Ok(())
            }
            Step::Screenshot { selector } => {
                let crop = selector.as_ref().map(|selector| address(self, selector)).transpose()?;
                crop.into_iter().for_each(|id| self.reveal(id));
                outcome.frame = Some(Frame { pieces: self.capture(crop, album)?, ..self.empty_frame() });
                Ok(())
            }
        }
    }

    /// The one displayed element that the selector matches.
    fn only(&self, selector: &Selector) -> Result<ElementId, Failure> {
        // A tab that does not show can still be reached by its header.
        let is_displayed = |id: &ElementId| {
            [Some(*id), self.tree[*id].data.input].iter().flatten().any(|&id| self.tree[id].layout.displayed)
        };
        let (displayed, hidden): (Vec<_>, Vec<_>) = self.find(selector)?.into_iter().partition(is_displayed);
        match (displayed.as_slice(), hidden.first()) {
            (&[only], _) => Ok(only),
            ([], None) => Err(Failure::new(ErrorCode::NO_MATCH, "the selector matches no element")),
            ([], Some(&id)) => {
                let cause = self
                    .tree
                    .with_ancestors(id)
                    .filter(|&id| !self.tree[id].layout.displayed)
                    .last()
                    .unwrap_or(id);
                Err(self.refuse(id, &format!("is not displayed: {} has `display: none`", self.name(cause))))
            }
            (several, _) => {
                let names: Vec<_> = several.iter().take(LISTED_MATCHES).map(|&id| self.name(id)).collect();
                let message = format!(
                    "the selector matches {} elements; use one of their refs: {}",
                    several.len(),
                    names.join(", ")
                );
                Err(Failure::new(ErrorCode::AMBIGUOUS_SELECTOR, message))
            }
        }
    }

    fn name(&self, id: ElementId) -> String {
        format!("{} ({})", self.tree.describe(id), self.refs.of(id))
    }

    fn refuse(&self, id: ElementId, cause: &str) -> Failure {
        Failure::new(ErrorCode::NOT_INTERACTABLE, format!("{} {cause}", self.name(id)))
    }

    fn accepted(&self, id: ElementId, outcome: Outcome) -> Result<(), Failure> {
        outcome.map_err(|refusal| self.refuse(id, &refusal.0))
    }

    fn check_enabled(&self, id: ElementId) -> Result<(), Failure> {
        match self.tree.with_ancestors(id).find(|&id| self.tree[id].data.states.disabled) {
            Some(cause) if cause == id => Err(self.refuse(id, "is disabled")),
            Some(cause) => Err(self.refuse(id, &format!("is disabled, because {} is", self.name(cause)))),
            None => Ok(()),
        }
    }

    /// Scrolls to an element. Returns the centre of what shows of it, or of its input, and what is hit there.
    fn aim(&mut self, id: ElementId) -> Result<(Point, ElementId), Failure> {
        let aimed = self.tree[id]
            .data
            .input
            .filter(|&input| self.tree[input].layout.bounds.width > 0.0)
            .unwrap_or(id);
        if self.tree[aimed].style.visibility == Visibility::Hidden {
            return Err(self.refuse(id, "has `visibility: hidden`"));
        }
        self.reveal(aimed);
        let centre = self.centre(aimed)?;
        let hit = layout::pick(&self.tree, centre).unwrap_or(ElementId::ROOT);
        if self.tree.with_ancestors(hit).any(|outer| outer == id || outer == aimed) {
            return Ok((centre, hit));
        }
        if !self.tree.ancestors(aimed).any(|outer| outer == hit) {
            let cover =
                self.tree.with_ancestors(hit).find(|&id| self.tree[id].data.source.is_some()).unwrap_or(hit);
            let message = format!(
                "{} is covered by {} at ({}, {})",
                self.name(id),
                self.name(cover),
                centre.x,
                centre.y
            );
            return Err(Failure::new(ErrorCode::COVERED, message));
        }
        // The caption or mark of a control lets the pointer through to that control.
        let is_decoration = self.tree[aimed].data.role == Role::Generic
            && self
                .tree
                .with_ancestors(hit)
                .any(|id| !matches!(self.tree[id].data.role, Role::Generic | Role::ScrollViewport));
        if is_decoration {
            Ok((centre, hit))
        } else {
            Err(self.refuse(id, "lets the pointer through: its picking-mode is Ignore"))
        }
    }

    fn centre(&self, id: ElementId) -> Result<Point, Failure> {
        let rect =
            self.uncovered(id).ok_or_else(|| self.refuse(id, "has no size, or is cut off by an ancestor"))?;
        let middle = |start: f32, length: f32, room: f32| {
            let (start, end) = (start.max(0.0), (start + length).min(room));
            (start < end).then_some((start + end) / 2.0)
        };
        let centre =
            middle(rect.x, rect.width, self.size.width).zip(middle(rect.y, rect.height, self.size.height));
        centre.map(|(x, y)| Point { x, y }).ok_or_else(|| self.refuse(id, "is outside the viewport"))
    }

    fn drag(&mut self, id: ElementId, onto: Option<ElementId>, by: Point) -> Result<(), Failure> {
        self.check_enabled(id)?;
        let (from, target) = self.aim(id)?;
        let end = onto.map_or(Ok(from), |onto| self.centre(onto))?;
        let to = Point { x: end.x + by.x, y: end.y + by.y };
        let gesture = Gesture { target, from, to, released_on: layout::pick(&self.tree, to) };
        focus::move_pointer(&mut self.tree, gesture.released_on);
        if !controls::is_in_menu(&self.tree, target) && !self.tree.is_disabled(target) {
            focus::move_focus(&mut self.tree, target);
        }
        bubble(&mut self.tree, target, |control, tree, id| control.pointer(tree, id, &gesture));
        Ok(())
    }

    fn type_text(&mut self, id: ElementId, text: &str, clear: bool) -> Result<(), Failure> {
        self.check_enabled(id)?;
        let tree = &self.tree;
        let is_field = |&id: &ElementId| tree[id].data.role == Role::TextInput && tree[id].data.focusable;
        let own_parts = tree.subtree(id).filter(|&part| {
            part == id || tree[part].data.source.is_none() && tree[id].data.control.is_some()
        });
        let field = tree.with_ancestors(id).chain(own_parts).find(is_field);
        let (field, control) = field
            .and_then(|field| Some((field, tree.control(field)?)))
            .ok_or_else(|| self.refuse(id, "does not take typing"))?;
        self.aim(field)?;
        focus::move_focus(&mut self.tree, field);
        let outcome = control.type_text(&mut self.tree, field, text, clear);
        self.tree[field].parent().into_iter().for_each(|owner| focus::commit(&mut self.tree, owner));
        self.accepted(field, outcome)
    }

    fn key(&mut self, key: &str, modifiers: &[Modifier]) {
        let tree = &mut self.tree;
        let is_shortcut = modifiers.iter().any(|&modifier| modifier != Modifier::Shift);
        match (key, focus::focused(tree)) {
            ("Escape", _) => _ = controls::close_menus(tree),
            ("Tab", _) => {
                controls::close_menus(tree);
                focus::tab(tree, modifiers.contains(&Modifier::Shift));
            }
            _ if is_shortcut => {
                self.loader.notes.not_modelled("keyboard shortcuts are not modelled, and did nothing")
            }
            (_, Some(id)) => {
                bubble(tree, id, |control, tree, id| {
                    control.key(tree, id, if key == "Space" { " " } else { key })
                });
                if key == "Enter" {
                    focus::commit(tree, id);
                }
            }
            _ => {}
        }
    }

    /// As a wheel does: a view that is at its end passes the rest to the one around it.
    fn scroll(&mut self, id: ElementId, dx: f32, dy: f32) -> Result<(), Failure> {
        let tree = &mut self.tree;
        let views = tree
            .with_ancestors(tree.content(id))
            .filter_map(|id| tree[id].data.control.as_ref()?.scroll_view().copied());
        let views: Vec<_> = views.collect();
        if views.iter().any(|view| view.scroll_by(tree, dx, dy)) || !views.is_empty() {
            return Ok(());
        }
        Err(self.refuse(id, "is not in a scroll view"))
    }

    /// Nothing changes by itself here, so what does not hold now never will.
    fn wait_for(
        &self,
        selector: &Selector,
        text: Option<&str>,
        gone: bool,
    ) -> Result<Option<ElementId>, Failure> {
        let matches =
            self.find(selector).or_else(|failure| if gone { Ok(Vec::new()) } else { Err(failure) })?;
        let shows = |id: ElementId| {
            self.tree[id].layout.displayed && self.tree[id].style.visibility == Visibility::Visible
        };
        let holds = |id, wanted| {
            self.tree
                .subtree(id)
                .any(|id| shows(id) && self.tree[id].text.as_ref().is_some_and(|own| own.contains(wanted)))
        };
        let found = matches.into_iter().find(|&id| shows(id) && text.is_none_or(|text| holds(id, text)));
        let cause = match (found, text) {
            _ if found.is_some() != gone => return Ok(found),
            (Some(id), _) => format!("{} still shows", self.name(id)),
            (None, Some(text)) => format!("no match shows the text `{text}`"),
            (None, None) => "no match shows".to_owned(),
        };
        Err(Failure::new(ErrorCode::TIMEOUT, format!("{cause}, and no C# runs here that could change that")))
    }
}

/// One character, or a name in any letter case.
fn key_name(key: &str) -> Result<&str, Failure> {
    let is_character = key.chars().count() == 1 && !key.starts_with(char::is_control);
    let named = NAMED_KEYS.split(' ').find(|name| name.eq_ignore_ascii_case(key));
    named.or(is_character.then_some(key)).ok_or_else(|| {
        let message = format!("`{key:.40}` is not a key. Use one character, or one of: {NAMED_KEYS}");
        Failure::new(ErrorCode::INVALID_ARGUMENT, message)
    })
}

/// Offers input to each enabled control from `target` upward, until one takes it.
fn bubble(
    tree: &mut Tree,
    target: ElementId,
    mut offer: impl FnMut(&dyn Control, &mut Tree, ElementId) -> bool,
) {
    let path: Vec<_> = tree.with_ancestors(target).filter(|&id| !tree.is_disabled(id)).collect();
    for id in path {
        if tree.control(id).is_some_and(|control| offer(&*control, tree, id)) {
            return;
        }
    }
}
