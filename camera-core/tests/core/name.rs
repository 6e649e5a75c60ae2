use camera_core::Name;

#[test]
fn long_names_are_told_apart_and_shown_shortened() {
    let one = Name::new("the great hall, east ❤ wing, one");
    let two = Name::new("the great hall, east ❤ wing, two");
    assert_ne!(one, two);
    assert_eq!(one.to_string(), "the great hall, east …");
}
