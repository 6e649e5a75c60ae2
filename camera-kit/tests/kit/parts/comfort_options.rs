//! The player's options, as a struct.

use crate::support::*;

#[test]
fn comfort_options_are_the_comfort_settings_and_are_set_whole_or_not_at_all() {
    let mut play = Play::new("follow");
    play.set_comfort("invert_y", true);
    let mut options = play.cameras.comfort_options();
    assert!(options.invert_y);

    options.field_of_view = 80.0;
    play.cameras.set_comfort_options(&options).unwrap();
    assert_near(play.step(0.0).lens.fov_y().to_degrees(), 80.0, 1e-3);
    assert_eq!(
        play.cameras.comfort().get("field_of_view"),
        Ok(&80.0.into())
    );

    let mut unsound = options.clone();
    unsound.shake_scale = 0.0;
    unsound.sensitivity = 99.0;
    let error = play.cameras.set_comfort_options(&unsound).unwrap_err();
    assert_eq!(
        error.to_string(),
        "`sensitivity` must be from 0.05 to 10, not 99"
    );
    assert_eq!(play.cameras.comfort_options(), options);
}
