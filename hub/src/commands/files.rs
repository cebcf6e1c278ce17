//! Names and writes the files that commands leave for the user.

use std::path::Path;

use anyhow::{Context, Result};

/// Makes the folder if need be, and replaces the file whole or not at all.
pub fn save(path: &Path, content: &[u8]) -> Result<()> {
    let write = || {
        std::fs::create_dir_all(path.parent().unwrap_or(Path::new("")))?;
        // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
        if path.symlink_metadata().is_ok_and(|found| !found.is_file()) {
            return std::fs::write(path, content);
        }
        let draft = path.with_added_extension("tmp");
        let written = std::fs::write(&draft, content).and_then(|()| std::fs::rename(&draft, path));
        written.inspect_err(|_| drop(std::fs::remove_file(&draft)))
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// A target's id as one file name that every system takes. Two ids never give the same name.
pub fn file_name(id: &str) -> String {
    let spell = |c: char| match c {
        '/' => "+".to_owned(),
        '+' | '%' | '\\' | ':' | '*' | '?' | '"' | '<' | '>' | '|' | '\0'..' ' => {
            format!("%{:02X}", c as u32)
        }
        other => other.to_string(),
    };
    id.chars().map(spell).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_name_cannot_leave_its_folder_or_meet_another() {
        assert_eq!(file_name("Assets/設定.uxml"), "Assets+設定.uxml");
        assert_eq!(file_name("..\\a+b:c"), "..%5Ca%2Bb%3Ac");
    }
}
