//! A camera's settings, sorted by the part that each belongs to.

use camera_kit::editing::COMMON_SETTINGS;
use camera_kit::parts::PartType;
use camera_kit::{CameraType, CommonSettings, Settings};

/// The settings that go under one heading.
pub(super) struct Section {
    pub title: String,
    pub part: Option<PartType>,
    /// By the camera's names for them.
    pub settings: Vec<&'static str>,
}

impl Section {
    /// Those that designers reach for most. Each is under its part too.
    pub(super) fn of_common(camera_type: &CameraType) -> Self {
        let has = |name: &&str| {
            camera_type
                .settings()
                .iter()
                .any(|(setting, _)| setting.name() == *name)
        };
        Self {
            title: "Common".into(),
            part: None,
            settings: COMMON_SETTINGS.iter().copied().filter(has).collect(),
        }
    }

    fn of_part(part: &PartType, camera_type: &CameraType) -> Self {
        Self {
            title: format!("{}: {}", part.stage(), part.name()),
            part: Some(part.clone()),
            settings: names_in_camera(part.settings(), camera_type),
        }
    }
}

/// The type's own settings, then each part's in the order that they run, then those that every
/// camera has. A setting that two parts share goes under the first.
pub(super) fn sections(camera_type: &CameraType) -> Vec<Section> {
    let common = Section {
        title: "every camera".into(),
        part: None,
        settings: names_in_camera(&Settings::new(CommonSettings::default()), camera_type),
    };
    let parts = camera_type.parts().iter();
    let mut sections: Vec<_> = parts
        .map(|part| Section::of_part(part, camera_type))
        .collect();
    sections.push(common);

    let declared = camera_type.settings().iter();
    let mut unclaimed: Vec<_> = declared.map(|(setting, _)| setting.name()).collect();
    for section in &mut sections {
        section.settings.retain(|name| unclaimed.contains(name));
        unclaimed.retain(|name| !section.settings.contains(name));
    }
    let own = Section {
        title: format!("type: {}", camera_type.name()),
        part: None,
        settings: unclaimed,
    };
    if !own.settings.is_empty() {
        sections.insert(0, own);
    }
    sections
}

/// The camera's names for some of its settings, which its type may have renamed.
fn names_in_camera(settings: &Settings, camera_type: &CameraType) -> Vec<&'static str> {
    let in_camera = camera_type.settings();
    let mut names = Vec::new();
    for (original, _) in settings.iter() {
        // The alias comes first, since another setting may have taken the name that this one left.
        let renamed = in_camera
            .iter()
            .find(|(setting, _)| setting.alias() == Some(original.name()));
        names.push(renamed.map_or(original.name(), |(setting, _)| setting.name()));
    }
    names
}
