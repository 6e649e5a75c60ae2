//! Which frames to save as pictures, and where.

use std::path::PathBuf;

use camera_kit::{Event, Manager, Screen};

use crate::Options;

/// Frames that a shot has been whole on screen for when its still is taken.
const SETTLED: u32 = 40;

#[derive(Default)]
pub struct Stills {
    /// `None` once this shot's still has been taken.
    whole_for: Option<u32>,
}

impl Stills {
    /// The files that this frame should be saved as.
    pub fn due(
        &mut self,
        options: &Options,
        frame: u32,
        is_last: bool,
        cameras: &Manager,
    ) -> Vec<PathBuf> {
        let begun = cameras
            .events()
            .iter()
            .any(|event| matches!(event, Event::Activated(_)));
        self.whole_for = if begun {
            Some(0)
        } else {
            self.whole_for
                .map(|frames| frames + u32::from(!cameras.is_blending()))
        };
        let due = match options.every.as_deref() {
            Some(&[every, first]) => frame >= first && (frame - first).is_multiple_of(every),
            _ => self
                .whole_for
                .take_if(|frames| *frames >= SETTLED)
                .is_some(),
        };
        let still = options
            .stills
            .as_ref()
            .filter(|_| due)
            .map(|folder| folder.join(format!("{frame:06}.png")));
        still
            .into_iter()
            .chain(options.screenshot.clone().filter(|_| is_last))
            .collect()
    }
}
