//! A resolved path, as people write it.

use std::path::Path;

/// Without the `\\?\` that Windows puts before a resolved path, which shells and git refuse.
pub fn plain_path(resolved: &Path) -> String {
    let text = resolved.to_string_lossy();
    match text.strip_prefix(r"\\?\") {
        Some(rest) if rest.get(1..2) == Some(":") => rest.to_owned(),
        Some(rest) if let Some(share) = rest.strip_prefix(r"UNC\") => format!(r"\\{share}"),
        _ => text.into_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drive_and_a_share_lose_their_prefix() {
        for (resolved, plain) in [
            (r"\\?\C:\Users\Åda\Shop", r"C:\Users\Åda\Shop"),
            (r"\\?\UNC\server\share\Shop", r"\\server\share\Shop"),
            (r"\\?\Volume{1}\Shop", r"\\?\Volume{1}\Shop"),
            ("/home/ada/Shop", "/home/ada/Shop"),
        ] {
            assert_eq!(plain_path(Path::new(resolved)), plain);
        }
    }
}
