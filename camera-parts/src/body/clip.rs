use camera_core::parts::{Ability, Carry, Draft, Part, PartType, Stage};
use camera_core::{Context, Handover, Pose};

use crate::tools::{ClipSettings, Playback};

/// Plays an authored clip.
pub fn clip() -> PartType {
    let doc = "Plays an authored clip of pose and lens, where it was authored or relative to the request's anchor.";
    PartType::new::<PlayClip>("clip", doc)
        .with_ability(Ability::PlaysClip)
        .with_ability(Ability::NeedsAuthoredData)
}

#[derive(Clone, Default)]
struct PlayClip {
    playback: Option<Playback>,
    /// The view to keep if there is no clip.
    inherited: Pose,
}

impl Part for PlayClip {
    type Settings = ClipSettings;
    const STAGE: Stage = Stage::Body;

    fn start(&mut self, _: &ClipSettings, cx: &Context, _: &mut Draft, from: Option<&Handover>) {
        self.playback = cx.clips.first().map(Playback::new);
        self.inherited = cx.view_to_start_from(from);
    }

    fn update(&mut self, settings: &ClipSettings, cx: &mut Context, draft: &mut Draft) {
        let Some(playback) = &mut self.playback else {
            draft.put_at(self.inherited);
            draft.shot.finished = true;
            return;
        };
        let mut authored = playback.clip().anchor();
        authored.position = cx.in_world(authored.position);
        let mut shot = playback.advance(cx, settings, &cx.anchor.unwrap_or(authored));
        draft.put_at(shot.pose);
        shot.pose = draft.shot.pose;
        draft.shot = shot;
    }

    fn carry(&mut self, jump: &Carry) {
        jump.place(&mut self.inherited.position);
    }
}
