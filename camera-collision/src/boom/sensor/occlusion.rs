//! Tells an obstacle that is only passing, such as a pole, from one that will stay.

use std::ops::Range;

use camera_core::Probe;

use crate::boom::readings::{Limit, Readings};

/// Finds the first occlusion of the boom at its present length, if that lasts no more than
/// `max_duration` seconds. Returns the indices of the predictions that it blocks. The prediction
/// at the range's end exists, and is free.
pub(super) fn find_brief(readings: &Readings, max_duration: f32) -> Option<Range<usize>> {
    let predictions = &readings.predictions;
    let blocks = |free: Limit| free.length < readings.boom_length - Probe::SKIN;

    let mut first = 0;
    let mut start_time = 0.0;
    if !blocks(readings.direct) {
        first = predictions
            .iter()
            .position(|prediction| blocks(prediction.free))?;
        start_time = predictions[first].time;
    }
    let end = (first..predictions.len()).find(|&index| !blocks(predictions[index].free))?;
    let duration = predictions[end].time - start_time;
    (duration <= max_duration).then_some(first..end)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::boom::readings::{OPEN_FANS, Prediction};

    /// The free lengths for a boom of 3 m: now, and then at every tenth of a second.
    fn readings(now: f32, later: &[f32]) -> Readings {
        let free = |length| Limit {
            length,
            obstacle: None,
        };
        let predictions = later.iter().zip(1u8..).map(|(&length, tenths)| Prediction {
            time: f32::from(tenths) / 10.0,
            free: free(length),
        });
        Readings {
            arm_length: 4.0,
            boom_length: 3.0,
            direct: free(now),
            predictions: predictions.collect(),
            remembered: Default::default(),
            speed: 0.0,
            speed_scale: 1.0,
            fans: OPEN_FANS,
            brief_occlusion: None,
            closing: None,
        }
    }

    #[test]
    fn an_occlusion_that_has_begun_is_timed_from_now() {
        let readings = readings(1.0, &[1.0, 4.0, 4.0]);
        assert_eq!(find_brief(&readings, 0.25), Some(0..1));
        assert_eq!(find_brief(&readings, 0.15), None);
    }

    #[test]
    fn an_occlusion_to_come_is_timed_from_its_first_prediction() {
        let readings = readings(4.0, &[4.0, 1.0, 1.0, 4.0, 1.0]);
        assert_eq!(find_brief(&readings, 0.25), Some(1..3));
        assert_eq!(find_brief(&readings, 0.15), None);
    }

    #[test]
    fn an_occlusion_with_no_end_in_sight_is_not_brief() {
        assert_eq!(find_brief(&readings(4.0, &[4.0, 1.0]), 9.0), None);
        assert_eq!(find_brief(&readings(1.0, &[]), 9.0), None);
    }

    #[test]
    fn an_obstacle_beyond_the_eye_is_no_occlusion() {
        assert_eq!(find_brief(&readings(3.0, &[3.5, 4.0]), 9.0), None);
    }
}
