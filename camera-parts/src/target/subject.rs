use camera_core::Context;
use camera_core::parts::{Draft, Part, PartType, Stage};

camera_core::settings! {
    struct SubjectSettings {
        /// It films the point at this fraction of the subject's height.
        target_height: f32 = 0.86, Factor, 0.0..=10.0;
    }
}

/// Films a point on the subject's axis.
pub fn subject() -> PartType {
    PartType::new::<OnSubject>("subject", "Films a point on the subject's axis.")
}

#[derive(Clone, Default)]
struct OnSubject;

impl Part for OnSubject {
    type Settings = SubjectSettings;
    const STAGE: Stage = Stage::Target;

    fn update(&mut self, settings: &SubjectSettings, cx: &mut Context, draft: &mut Draft) {
        let height = draft.subject_height * settings.target_height;
        draft.target = cx.subject.feet + cx.horizon.up() * height;
        draft.height_fraction = settings.target_height;
        draft.follows_subject = true;
    }
}
