use camera_core::parts::{Draft, Part, PartType, Stage};
use camera_core::{CameraType, Context, Error, GuardPolicy, Unit};
use camera_parts::{arm, bearing, lag, map_pan, player_zoom, subject, tilt, unguarded};

use super::{FURTHEST, loose, wide_zoom};

pub(crate) fn top_down() -> Result<CameraType, Error> {
    let doc =
        "Straight down, with a dead zone and look-ahead. It doubles as a map, which can be panned.";
    let map = PartType::new::<Map>(
        "map",
        "Shows the same ground without perspective, if asked.",
    );
    let parts = [
        subject(),
        lag(),
        bearing(),
        tilt(),
        player_zoom(),
        map_pan(),
        arm(),
        unguarded(),
        map,
    ];
    CameraType::from_parts("top_down", doc, parts)?
        .with_settings(loose())
        .with_settings(wide_zoom())
        .with_default("target_height", 0.5)?
        .with_default("pitch", -90.0)?
        .with_default("pannable", false)?
        .redeclare("distance", |setting| {
            setting
                .renamed("altitude")
                .with_doc("How far above the subject it is.")
                .with_range(Unit::Metres, 1.0..=FURTHEST)
                .with_default(16.0)
        })
}

camera_core::settings! {
    struct MapSettings {
        /// Shows the same ground without perspective, as a map.
        map: bool = false;
    }
}

#[derive(Clone, Default)]
struct Map;

impl Part for Map {
    type Settings = MapSettings;
    const STAGE: Stage = Stage::Lens;

    fn update(&mut self, settings: &MapSettings, _: &mut Context, draft: &mut Draft) {
        if settings.map
            && let Some(arm) = draft.arm
        {
            let lens = &mut draft.shot.lens;
            *lens = lens.with_height(2.0 * lens.half_extents(arm.offset.z.max(lens.near)).y);
            // Even with `unguarded` taken out: the guard has no room for a near plane so large.
            draft.shot.guard = GuardPolicy::Unguarded;
        }
    }
}
