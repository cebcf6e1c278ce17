//! Answers `ui.view`.

use uihub_protocol::{Answer, ErrorCode, Failure, ViewReply, ViewRequest};

use super::{
    Scene,
    capture::{Album, check_pixels},
};

impl Scene<'_> {
    pub fn view(mut self, request: &ViewRequest) -> Result<Answer<ViewReply>, Failure> {
        let ViewRequest { viewports, selector, want, .. } = request;
        if viewports.is_empty() {
            return Err(Failure::new(ErrorCode::INVALID_ARGUMENT, "a document needs at least one viewport"));
        }
        if want.pixels && selector.is_none() {
            let areas =
                viewports.iter().map(|viewport| u64::from(viewport.width) * u64::from(viewport.height));
            check_pixels(areas.fold(0, u64::saturating_add))?;
        }
        let selected = selector.as_ref().map(|selector| self.find(selector)).transpose()?;
        // Controls adapt the tree to a viewport, and the next one must not see that.
        let fresh = (viewports.len() > 1).then(|| self.tree.clone());
        let mut album = Album::default();
        let mut frames = Vec::new();
        for &viewport in viewports {
            if let Some(fresh) = fresh.as_ref().filter(|_| !frames.is_empty()) {
                self.tree.clone_from(fresh);
            }
            self.enter(viewport)?;
            let pieces = match selected.as_deref() {
                None if want.pixels => self.capture(None, &mut album)?,
                Some(&[only]) if want.pixels => {
                    self.reveal(only);
                    self.capture(Some(only), &mut album)?
                }
                _ => Vec::new(),
            };
            frames.push(uihub_protocol::Frame { pieces, ..self.frame(want, selected.as_deref()) });
        }
        let state_matches = std::mem::take(&mut self.state_matches);
        Ok(Answer {
            value: ViewReply { frames, state_matches, diagnostics: self.diagnostics() },
            pictures: album.pictures,
        })
    }
}
