//! A project's files: finding them, reading them, and keeping the results until they change.
//!
//! Files are known by project paths, as Unity spells them. Nothing outside the project and its
//! packages is ever read, and nothing is written.

mod catalog;
pub(crate) mod decode;
mod departures;
mod import;
mod index;
pub(crate) mod literals;
mod localization;
mod memo;
mod mentions;
mod overlay;
mod packages;
mod read;
mod resolve;
mod script_types;
pub(crate) mod scripts;
pub(crate) mod serialized;
mod sources;
mod watch;

use std::{
    collections::{BTreeMap, HashMap},
    path::Path,
    sync::Arc,
};

use uihub_protocol::{Catalog, ErrorCode, Failure, Origin};
use uihub_uitk::{
    UnityVersion,
    parse::{
        uss::{Settings, Sheet},
        uxml::Document,
    },
    paths,
};

use self::{
    decode::{Damage, Decoded, decode},
    index::Index,
    memo::Memo,
    paths::Kind,
    script_types::ScriptTypes,
    scripts::Script,
    serialized::{AssetHead, Meta, SceneFacts},
    watch::{Cache, Stamp},
};
pub use self::{
    memo::RuleFaults,
    overlay::{Content, Entry, Overlay},
    read::ReadError,
    resolve::{Problem, Resolved},
    scripts::{Loads, Type, Usage},
    serialized::PanelSettings,
};
use crate::{
    font::Font,
    images::Image,
    limits::{MAX_ASSET_BYTES, MAX_TEXT_FILE_BYTES},
    sheets::Attached,
};

/// All of a PanelSettings asset that matters here comes within this many bytes.
const PANEL_SETTINGS_BYTES: u64 = 4096;

/// Something worked out from many files, with the version of the index that it holds for.
type Derived<T> = (u64, T);

#[derive(Clone)]
pub struct AssetLibrary {
    index: Index,
    documents: HashMap<UnityVersion, Cache<Arc<Document>>>,
    sheets: HashMap<Settings, Cache<Arc<Sheet>>>,
    indexed: BTreeMap<(Arc<str>, Origin), Attached>,
    memo: Memo,
    versions: Cache<Arc<Option<UnityVersion>>>,
    damage: Cache<Option<Damage>>,
    images: Cache<Result<Image, String>>,
    fonts: Cache<Result<Font, String>>,
    font_sources: Cache<Option<String>>,
    metas: Cache<Arc<Meta>>,
    panels: Cache<Option<PanelSettings>>,
    heads: Cache<Option<AssetHead>>,
    /// The GUIDs of the font assets that an asset falls back on.
    fallbacks: Cache<Vec<String>>,
    scripts: Cache<Arc<Script>>,
    scenes: Cache<Arc<SceneFacts>>,
    guids: HashMap<Kind, Derived<HashMap<String, Vec<String>>>>,
    types: Option<Derived<ScriptTypes>>,
    catalog: Option<Derived<Arc<Catalog>>>,
    /// The images, fonts and PanelSettings that views have used, as they were last seen.
    used: HashMap<String, Option<Stamp>>,
    used_changes: u64,
}

impl AssetLibrary {
    /// `root` is canonical.
    pub fn new(root: &Path) -> Self {
        Self::of(Index::new(root, None))
    }

    /// Looks at each file once, and never notices a change.
    pub fn frozen(root: &Path, overlay: Arc<Overlay>) -> Self {
        Self::of(Index::new(root, Some(overlay)))
    }

    fn of(index: Index) -> Self {
        Self {
            index,
            indexed: BTreeMap::new(),
            memo: Memo::default(),
            documents: HashMap::new(),
            sheets: HashMap::new(),
            versions: Cache::default(),
            damage: Cache::default(),
            images: Cache::default(),
            fonts: Cache::default(),
            font_sources: Cache::default(),
            metas: Cache::default(),
            panels: Cache::default(),
            heads: Cache::default(),
            fallbacks: Cache::default(),
            scripts: Cache::default(),
            scenes: Cache::default(),
            guids: HashMap::new(),
            types: None,
            catalog: None,
            used: HashMap::new(),
            used_changes: 0,
        }
    }

    /// Frees what views have read. The index stays.
    pub fn forget_contents(&mut self) {
        (self.documents, self.sheets, self.indexed, self.fonts) = Default::default();
        self.forget_images();
    }

    pub fn forget_images(&mut self) {
        self.images = Cache::default();
    }

    pub fn root(&self) -> &Path {
        self.index.root()
    }

    pub fn index(&self) -> &Index {
        &self.index
    }

    pub fn index_mut(&mut self) -> &mut Index {
        &mut self.index
    }

    pub fn image(&mut self, found: &Resolved) -> Result<Image, Problem> {
        let path = &found.path;
        if !matches!(paths::extension(path).as_str(), "png" | "jpg" | "jpeg" | "svg" | "tga" | "psd" | "psb")
        {
            return Err(Problem::not_modelled(format!(
                "`{path}` is left out: only PNG, JPEG, TGA, PSD and SVG are drawn"
            )));
        }
        self.note_use(path);
        let image = load_binary(&mut self.index, &mut self.images, path, Image::load);
        // Unity reads more kinds of Photoshop file than the library does, so that is no fault of the project's.
        let image =
            match paths::extension(path).starts_with("ps") && image.is_err() && self.damage(path).is_none() {
                true => image.map_err(Problem::left_out)?,
                false => image?,
            };
        let meta = self.meta(path);
        let image = if meta.keeps_viewport { image.untrimmed() } else { image };
        Ok(match meta.sprite(found.file_id, found.name.as_deref()) {
            Some(sprite) if sprite.rect.is_some() => {
                image.sprite(&format!("{path}#{}", found.name.as_deref().unwrap_or_default()), sprite)
            }
            Some(sprite) => image.sprite(path, sprite),
            None => image,
        })
    }

    /// Takes a font file, or a font asset that names one.
    pub fn font(&mut self, path: &str) -> Result<Font, Problem> {
        self.note_use(path);
        if Kind::of(path) == Some(Kind::Font) {
            return load_binary(&mut self.index, &mut self.fonts, path, Font::load);
        }
        if let Some(damage) = self.damage(path) {
            return Err(Problem::unreadable(path, damage));
        }
        match self.font_file(path).map_err(|error| Problem::unreadable(path, error))? {
            Some(source) => self.font(&source),
            None => Err(Problem::not_modelled(format!(
                "the font file behind `{path}` is not in the project, so the default font stands in"
            ))),
        }
    }

    /// The file that a font asset was made from.
    fn font_file(&mut self, asset: &str) -> Result<Option<String>, ReadError> {
        let revision = self.index.look(asset).revision;
        let scan = |bytes: Vec<u8>| (serialized::source_font_guid(&String::from_utf8_lossy(&bytes)), 0);
        let guid =
            self.font_sources.get(asset, revision, || self.index.read(asset, MAX_ASSET_BYTES), scan)?;
        Ok(guid.and_then(|guid| self.by_guid(&guid, Kind::Font, asset)))
    }

    /// From its `.meta` file.
    pub fn guid(&mut self, path: &str) -> Option<String> {
        self.meta(path).guid.clone()
    }

    /// None if the asset is anything else. A Git LFS pointer may be anything, and has the default settings.
    pub fn panel_settings(&mut self, path: &str) -> Option<PanelSettings> {
        let revision = self.index.recall(path).revision;
        let read = || self.index.read_start(path, PANEL_SETTINGS_BYTES);
        let parse = |bytes: Vec<u8>| match Damage::of(&bytes) {
            Some(Damage::LfsPointer) => (Some(PanelSettings::POINTER), 0),
            _ => (PanelSettings::parse(&decode(&bytes).text), 0),
        };
        self.panels.get(path, revision, read, parse).ok()?
    }

    /// Has the file looked at now, and [`fingerprint`](Self::fingerprint) follow it from here on.
    pub fn note_use(&mut self, path: &str) {
        let stamp = self.index.look(path).stamp;
        self.used.entry(path.to_owned()).or_insert(stamp);
    }

    /// Whether a text file is a Git LFS pointer or has merge-conflict markers.
    pub fn damage(&mut self, path: &str) -> Option<Damage> {
        let sighting = self.index.look(path);
        sighting.stamp?;
        let read = || self.index.read(path, MAX_ASSET_BYTES);
        self.damage.get(path, sighting.revision, read, |bytes| (Damage::of(&bytes), 0)).ok()?
    }

    fn script(&mut self, path: &str) -> Arc<Script> {
        let revision = self.index.recall(path).revision;
        let scan = |bytes: Vec<u8>| (Arc::new(scripts::scan(&decode(&bytes).text)), 0);
        let read = || self.index.read(path, MAX_TEXT_FILE_BYTES);
        self.scripts.get(path, revision, read, scan).unwrap_or_default()
    }

    /// Empty where the file has none.
    fn meta(&mut self, path: &str) -> Arc<Meta> {
        load_text(&mut self.index, &mut self.metas, &format!("{path}.meta"), |decoded| {
            Meta::parse(&decoded.text)
        })
        .unwrap_or_default()
    }
}

fn load_text<T>(
    index: &mut Index,
    cache: &mut Cache<Arc<T>>,
    path: &str,
    parse: impl FnOnce(&Decoded) -> T,
) -> Result<Arc<T>, ReadError> {
    let sighting = index.look(path);
    sighting.stamp.ok_or(ReadError::Missing)?;
    let make = |bytes: Vec<u8>| (Arc::new(parse(&decode(&bytes))), bytes.len());
    cache.get(path, sighting.revision, || index.read(path, MAX_TEXT_FILE_BYTES), make)
}

fn load_binary<T: Clone, E: ToString>(
    index: &mut Index,
    cache: &mut Cache<Result<T, String>>,
    path: &str,
    load: fn(&str, bytes::Bytes) -> Result<T, E>,
) -> Result<T, Problem> {
    let revision = index.look(path).revision;
    let make = |bytes: Vec<u8>| {
        let weight = bytes.len();
        if let Some(damage) = Damage::of(&bytes) {
            return (Err(damage.to_string()), 0);
        }
        (load(path, bytes.into()).map_err(|error| error.to_string()), weight)
    };
    let loaded = cache.get(path, revision, || index.read(path, MAX_ASSET_BYTES), make);
    loaded.map_err(|error| error.to_string()).flatten().map_err(|cause| Problem::unreadable(path, cause))
}

impl ReadError {
    /// The failure of a call that cannot do without the file.
    pub fn failure(self, path: &str) -> Failure {
        let code = match self {
            Self::Outside => return resolve::outside(path),
            Self::Missing => ErrorCode::NOT_FOUND,
            Self::TooLarge(_) => ErrorCode::TOO_LARGE,
            Self::Unreadable(_) => ErrorCode::INVALID_DOCUMENT,
        };
        Failure::new(code, format!("cannot read `{path}`: {self}"))
    }
}
