//! The page of parts.

use camera_kit::parts::{Ability, Driven, PartType, Stage};
use camera_kit::{CameraType, Registry, stock_registry};

use super::table::{declarations, table};

/// Follows the name of a part that belongs to a stock type, and that rig files can't add.
pub(super) const OWN_PART_MARK: &str = "†";

const INTRODUCTION: &str = "# Parts

Made from the code by `cargo xtask settings`. `camera-lab parts` prints the short list.

A camera is a list of parts. They run in the order of their stages, and within a stage in the order listed. The camera has
the settings of all its parts, and those of the [lens](settings.md#lens). A place is `[x, y, z]`, a path is a list of
places, and `[]` leaves either unset.
";

/// Each stage, with what it decides.
const STAGES: [(Stage, &str); 6] = [
    (Stage::Target, "what is filmed"),
    (Stage::Heading, "the angles that the eye is placed by"),
    (Stage::Body, "where the eye is; a camera has exactly one"),
    (Stage::Collide, "what walls do to the eye's place"),
    (Stage::Aim, "where the camera looks"),
    (Stage::Lens, "zoom, shift and roll"),
];

/// Each ability, with what it says of a camera.
const ABILITIES: [(Ability, &str); 11] = [
    (
        Ability::LooksAround,
        "can be flicked away from its own angles",
    ),
    (
        Ability::UsesCameras,
        "is made from the shots of the cameras that it names",
    ),
    (
        Ability::Confined,
        "is confined by zones, though it may not be steered",
    ),
    (
        Ability::Steered,
        "is steered by the player, takes over the aim of the view before it, and is confined by zones",
    ),
    (
        Ability::FilmsTwo,
        "frames the request's target as well as its subject",
    ),
    (Ability::PlaysClip, "plays a clip as its whole view"),
    (
        Ability::NeedsAuthoredData,
        "needs a rail or a clip to show anything of its own",
    ),
    (Ability::TurnsToPreferredAngle, "turns to a preferred angle"),
    (Ability::Aims, "has a reticle at the screen's centre"),
    (
        Ability::NeedsSubject,
        "has nothing to show until there is a subject",
    ),
    (
        Ability::TakesYaw,
        "is turned left and right by the player, and by a platform that turns",
    ),
];

pub(super) fn page() -> String {
    let registry = stock_registry();
    for part in registry.parts() {
        let is_listed = STAGES.iter().any(|(stage, _)| *stage == part.stage());
        assert!(is_listed, "add `{}` to STAGES", part.stage());
    }

    let mut page = String::from(INTRODUCTION);
    page += &stage_table(&registry);
    for (stage, decides) in STAGES {
        page += &format!("\n## Stage `{stage}`\n\nThese parts decide {decides}.\n");
        for part in parts_in(stage, &registry) {
            page += &part_section(part);
        }
    }
    page += &values_section();
    page += &types_section(&registry);
    page
}

fn parts_in(stage: Stage, registry: &Registry) -> impl Iterator<Item = &PartType> {
    registry.parts().filter(move |part| part.stage() == stage)
}

fn stage_table(registry: &Registry) -> String {
    let mut text = String::from("\n| Stage | Decides | Parts |\n|---|---|---|\n");
    for (stage, decides) in STAGES {
        let links: Vec<_> = parts_in(stage, registry)
            .map(|part| link(part, ""))
            .collect();
        text += &format!("| {stage} | {decides} | {} |\n", links.join(", "));
    }
    text
}

fn part_section(part: &PartType) -> String {
    let mut text = format!("\n### Part `{}`\n\n{}\n", part.name(), part.doc());
    for (ability, meaning) in ABILITIES {
        if part.gives(ability) {
            text += &format!("\nAbility `{ability:?}`: a camera with this part {meaning}.\n");
        }
    }
    text + &table(declarations(part.settings()))
}

fn values_section() -> String {
    let mut text = String::from(
        "
## Built-in values

A driven setting is a curve over one of these, or over a value that the game gives to `Manager::set_value`. The game's
value wins over a built-in one of the same name, and any other is 0 until the game sets it.

| Value | Meaning |
|---|---|
",
    );
    for (name, meaning) in Driven::BUILT_IN {
        text += &format!("| `{name}` | {meaning} |\n");
    }
    text
}

fn types_section(registry: &Registry) -> String {
    let mut text = format!(
        "
## The stock types' parts

A part marked {OWN_PART_MARK} comes only with its type: a rig file can't add it to another camera. The type's link has that part's
settings, and the type's own defaults.

| Type | Parts |
|---|---|
"
    );
    let mut whole_cameras = Vec::new();
    for camera_type in registry.iter() {
        let type_link = format!("[`{0}`](settings.md#type-{0})", camera_type.name());
        if camera_type.is_made_of_parts() {
            let parts = part_list(camera_type, registry, "");
            text += &format!("| {type_link} | {parts} |\n");
        } else {
            whole_cameras.push(type_link);
        }
    }
    text + &format!(
        "\nThese types are not lists, and take only target, collide, aim and lens parts: {}.\n",
        whole_cameras.join(", ")
    )
}

/// Whether rig files can name it. A type's own part may have the name of a public one.
pub(super) fn is_public(part: &PartType, registry: &Registry) -> bool {
    let registered = registry.part(part.name());
    registered.is_ok_and(|registered| registered.doc() == part.doc())
}

/// `page` is the path of the page of parts, and is empty on that page.
pub(super) fn link(part: &PartType, page: &str) -> String {
    format!("[`{0}`]({page}#part-{0})", part.name())
}

/// A type's parts in the order that they run, with [links](link) to the public ones.
pub(super) fn part_list(camera_type: &CameraType, registry: &Registry, page: &str) -> String {
    let entry = |part: &PartType| {
        if is_public(part, registry) {
            link(part, page)
        } else {
            format!("`{}`{OWN_PART_MARK}", part.name())
        }
    };
    let entries: Vec<_> = camera_type.parts().iter().map(entry).collect();
    entries.join(", ")
}
