//! Text in HTML.

/// Anything from a file or the command line must go through this, so that it stays text.
pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// Escapes a sentence, and sets what is between backticks as code.
pub fn prose(text: &str) -> String {
    let mut result = String::new();
    for (index, part) in escape(text).split('`').enumerate() {
        let is_between_backticks = index % 2 == 1;
        if is_between_backticks {
            result += &format!("<code>{part}</code>");
        } else {
            result += part;
        }
    }
    result
}
