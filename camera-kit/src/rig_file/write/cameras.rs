//! The `cameras` and `level_cameras` tables.

use camera_blend::{Rig, RigCamera};
use camera_core::CameraType;
use toml_edit::{Key, Value};

use super::text::{comment, settings_text};
use crate::camera_keys::{DRIVEN, VALUES, is_setting};
use crate::rig_file::values::{driver_value, number_value, setting_value, type_keys};

pub(super) fn camera_text(camera: &RigCamera) -> String {
    let heading = format!("cameras.{}", Key::new(camera.name()));
    let mut text = String::from("\n");
    text += &comment(camera.camera_type().doc());
    text += &format!("[{heading}]\n");
    text += &type_text(camera.camera_type());
    text += &settings_text(camera.settings());

    let drivers = camera
        .driven()
        .map(|(setting, driven)| line(setting, &driver_value(driven)));
    text += &inner_table_text(camera, &heading, DRIVEN, drivers.collect());
    let values = camera
        .values()
        .map(|(name, number)| line(name, &number_value(number)));
    text += &inner_table_text(camera, &heading, VALUES, values.collect());
    text
}

fn type_text(camera_type: &CameraType) -> String {
    let mut text = String::new();
    for (key, value) in type_keys(camera_type) {
        let line = line(key, &value);
        if is_setting(camera_type.settings(), key) {
            text += &commented_out(key, &line);
        } else {
            text += &line;
        }
    }
    text
}

/// The table `key` within a camera's, if it has any lines.
fn inner_table_text(camera: &RigCamera, heading: &str, key: &str, lines: String) -> String {
    if lines.is_empty() {
        return lines;
    }
    let table = format!("[{heading}.{key}]\n{lines}");
    if is_setting(camera.settings(), key) {
        return format!("\n{}", commented_out(key, &table));
    }
    format!("\n{table}")
}

/// Lines that a file can't hold, because the camera has a setting with their key.
fn commented_out(key: &str, lines: &str) -> String {
    let mut text = comment(&format!(
        "This has no effect here, because the camera has a setting called `{key}`:"
    ));
    for line in lines.lines() {
        text += &format!("# {line}\n");
    }
    text
}

pub(super) fn level_cameras_text(rig: &Rig) -> String {
    let mut tunings: Vec<_> = rig.tunings().iter().collect();
    tunings.sort_by_key(|tuning| &tuning.camera);
    let mut text = String::new();
    for camera in rig.expected_cameras() {
        if tunings.iter().all(|tuning| tuning.camera != camera) {
            text += &format!("\n[level_cameras.{}]\n", Key::new(camera));
        }
    }
    for of_one_camera in tunings.chunk_by(|a, b| a.camera == b.camera) {
        let camera = &of_one_camera[0].camera;
        let Some(camera_type) = rig.tuned_type(camera) else {
            continue;
        };
        text += &format!("\n[level_cameras.{}]\n", Key::new(camera));
        text += &type_text(camera_type);
        for tuning in of_one_camera {
            if let Ok(setting) = camera_type.settings().declaration(tuning.setting) {
                text += &line(tuning.setting, &setting_value(setting, &tuning.value));
            }
        }
    }
    text
}

fn line(key: &str, value: &Value) -> String {
    format!("{} = {value}\n", Key::new(key))
}
