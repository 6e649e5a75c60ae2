//! Fits a glTF model on screen, and orbits, drags and zooms by the point under the cursor.
//!
//! Give it a file's path, or nothing for the yard.

mod common;

use bevy::asset::UnapprovedPathMode;
use bevy::prelude::*;
use bevy_camera_kit::*;

const HELP: &str = "The left button orbits, the right one drags, the wheel zooms, and F fits.";

fn main() {
    let any_folder = AssetPlugin {
        unapproved_path_mode: UnapprovedPathMode::Allow,
        ..default()
    };
    App::new()
        .add_plugins((DefaultPlugins.set(any_folder), CameraKitPlugin::meshes()))
        .add_systems(Startup, (common::daylight, spawn))
        .run();
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) -> Result {
    let model = match std::env::args().nth(1) {
        Some(path) => {
            let scene = GltfAssetLabel::Scene(0).from_asset(std::path::absolute(path)?);
            WorldAssetRoot(assets.load(scene))
        }
        None => common::yard(&assets),
    };
    commands.spawn((model, FilmedPlayer));

    let controls = CameraControls {
        recentre: vec![CameraButton::Key(KeyCode::KeyF)],
        ..CameraControls::with_free_cursor()
    };
    commands.spawn((Camera3d::default(), FallbackCamera::new("viewer"), controls));
    commands.spawn(common::caption(HELP));
    Ok(())
}
