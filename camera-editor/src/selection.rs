//! Which tab is open, and what is selected in each.

use std::collections::BTreeMap;

use camera_kit::Manager;

use crate::edits::{Ends, Kind};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tab {
    Of(Kind),
    Blends,
}

impl Default for Tab {
    fn default() -> Self {
        Self::Of(Kind::Camera)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Selection {
    pub tab: Tab,
    /// Each name that has been chosen, the latest last. If an undo takes one away, the one before is selected again.
    chosen: BTreeMap<Kind, Vec<String>>,
    pub blend: Ends,
    /// The index of a shot in the selected sequence.
    pub shot: usize,
}

impl Selection {
    pub(crate) fn choose(&mut self, kind: Kind, name: &str) {
        let chosen = self.chosen.entry(kind).or_default();
        chosen.retain(|earlier| earlier != name);
        chosen.push(name.into());
    }

    /// Chooses a thing, and opens its tab.
    pub(crate) fn show(&mut self, kind: Kind, name: &str) {
        self.choose(kind, name);
        self.tab = Tab::Of(kind);
    }

    /// Has the selected camera be whichever is on top.
    pub(crate) fn follow_the_top(&mut self) {
        self.chosen.remove(&Kind::Camera);
    }

    /// The latest choice of this kind that the rig still has.
    pub(crate) fn chosen(&self, kind: Kind, cameras: &Manager) -> Option<&str> {
        let mut latest_first = self.chosen.get(&kind)?.iter().rev();
        let name = latest_first.find(|name| kind.is_in(cameras.rig(), name))?;
        Some(name)
    }

    /// What is selected: the choice, or else the camera on top, or the first thing of another kind.
    pub(crate) fn name(&self, kind: Kind, cameras: &Manager) -> Option<String> {
        let rig = cameras.rig();
        let name = self.chosen(kind, cameras).or_else(|| match kind {
            Kind::Camera => Some(rig.camera(cameras.active()).ok()?.name()),
            _ => kind.names(rig).into_iter().min(),
        });
        name.map(String::from)
    }
}
