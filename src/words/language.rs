//! The languages, each of which is a Fluent file that is embedded in the binary.

use std::sync::LazyLock;

use fluent_bundle::{FluentArgs, FluentResource, concurrent::FluentBundle};
use include_dir::{Dir, include_dir};

pub(super) static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/words/languages");
static LANGUAGES: LazyLock<Vec<Language>> =
    LazyLock::new(|| FILES.files().zip(Language::codes()).map(Language::load).collect());

pub struct Language {
    /// The name of its file.
    pub code: &'static str,
    bundle: FluentBundle<FluentResource>,
}

impl Language {
    fn load((file, code): (&include_dir::File, &'static str)) -> Self {
        const TESTED: &str = "the tests load every language";
        let source = FluentResource::try_new(file.contents_utf8().expect(TESTED).to_owned());
        let mut bundle = FluentBundle::new_concurrent(vec![code.parse().expect(TESTED)]);
        // The marks that isolate text of another direction show as boxes in some terminals.
        bundle.set_use_isolating(false);
        bundle.add_resource(source.map_err(|(_, errors)| errors).expect(TESTED)).expect(TESTED);
        Self { code, bundle }
    }

    /// This loads none of them.
    pub fn codes() -> impl Iterator<Item = &'static str> {
        FILES.files().filter_map(|file| file.path().file_stem()?.to_str())
    }

    pub fn all() -> &'static [Self] {
        &LANGUAGES
    }

    /// For a code such as `nb`, or a locale such as `nb_NO.UTF-8`.
    pub fn named(locale: &str) -> Option<&'static Self> {
        let code = locale.split(['-', '_', '.']).next()?.to_lowercase();
        Self::all().iter().find(|language| language.list("language-codes").contains(&code))
    }

    pub fn english() -> &'static Self {
        Self::all().iter().find(|language| language.code == "en").expect("English is embedded")
    }

    /// English, unless the system asks first for another language that we have.
    pub fn of_system() -> &'static Self {
        sys_locale::get_locale()
            .and_then(|locale| Self::named(&locale))
            .unwrap_or_else(Self::english)
    }

    /// `id` names a message, or one of its attributes as in `rook.the`.
    pub fn format(&self, id: &str, arguments: Option<&FluentArgs>) -> String {
        let (name, attribute) =
            id.split_once('.').map_or((id, None), |(name, it)| (name, Some(it)));
        let pattern = self.bundle.get_message(name).and_then(|message| match attribute {
            Some(attribute) => Some(message.get_attribute(attribute)?.value()),
            None => message.value(),
        });
        let mut errors = Vec::new();
        let text =
            pattern.map(|pattern| self.bundle.format_pattern(pattern, arguments, &mut errors));
        debug_assert!(text.is_some() && errors.is_empty(), "{id} in {}: {errors:?}", self.code);
        text.map_or_else(|| id.to_owned(), Into::into)
    }

    /// A message that is words with commas between them.
    pub fn list(&self, id: &str) -> Vec<String> {
        self.format(id, None).split(", ").map(str::to_owned).collect()
    }

    /// The name and the text of each attribute of a message.
    pub fn attributes(&self, name: &str) -> Vec<(String, String)> {
        let attributes = self
            .bundle
            .get_message(name)
            .into_iter()
            .flat_map(|it| it.attributes().collect::<Vec<_>>());
        attributes
            .map(|it| (it.id().to_owned(), self.format(&format!("{name}.{}", it.id()), None)))
            .collect()
    }
}
