//! From a request's `DictionaryRef` to the words that count.

use std::collections::HashSet;
use std::sync::Arc;

use super::catalog::Catalog;
use super::fields::{cell_numbers, not_negative};
use super::proto::{self, DictionaryRef};
use super::question::{Question, Topic};
use crate::error::{Reason, ensure, quote};
use crate::loader::{NamedDictionary, Remote};
use crate::{Dictionary, DictionaryBuilder, Error, Folding, Footprint, Limits, Meter, PlacedWord, Result};

/// A dictionary as one request has chosen and amended it.
#[derive(Clone, Debug)]
pub(super) struct ChosenDictionary {
    pub words: Dictionary,
    pub version: String,
    /// The dictionary that it started from.
    pub named: Option<Arc<NamedDictionary>>,
    /// Set where a remote service is asked about other words.
    asking: Option<Asking>,
}

#[derive(Clone, Debug)]
struct Asking {
    name: String,
    remote: Arc<dyn Remote>,
    /// The keys of the words that the request excludes.
    excluded: HashSet<String>,
}

impl ChosenDictionary {
    /// For a call that goes through the words, which a remote service cannot list.
    pub fn listed(self) -> Result<Self> {
        self.listed_as("dictionary")
    }

    /// [`Self::listed`] for the list in another field.
    pub fn listed_as(self, field: &str) -> Result<Self> {
        if self.words.is_empty() && self.named.as_ref().is_some_and(|named| named.remote.is_some()) {
            return Err(Error::precondition(
                "it is remote and lists no words, so it can only check words; give it a word list, or use CheckWords",
            ).in_field(field));
        }
        Ok(self)
    }

    /// A word on its path, with what the dictionary knows of it.
    pub fn found_word(&self, PlacedWord { word, path }: PlacedWord) -> proto::FoundWord {
        proto::FoundWord {
            cells: cell_numbers(&path.cells),
            score: path.score,
            spellings: self.words.spellings_of(&word).map(str::to_owned).collect(),
            bonus: false,
            rank: self.words.rank(&word).unwrap_or(0) as i32,
            word,
        }
    }

    /// The service that is asked about the words that it lacks.
    pub fn remote(&self) -> Option<&Arc<dyn Remote>> {
        self.asking.as_ref().map(|asking| &asking.remote)
    }

    /// Whether that service may be asked about the word with this key.
    pub fn may_ask(&self, key: &str) -> bool {
        self.asking.as_ref().zip(self.named.as_ref()).is_some_and(|(asking, named)| {
            self.words.folding().is_playable(key) && !asking.excluded.contains(key) && !named.excludes(key)
        })
    }

    /// `None` where there is no service to put it to.
    pub fn question(&self, topic: Topic) -> Option<Question> {
        let Asking { name, remote, .. } = self.asking.as_ref()?;
        Some(Question { dictionary: name.clone(), remote: remote.clone(), topic })
    }

    /// Reads the request's `field`. With no name and no language, its words fold as `unnamed` does.
    pub fn read(
        catalog: &Catalog,
        limits: &Limits,
        field: &str,
        wanted: Option<&DictionaryRef>,
        unnamed: &Folding,
        meter: &mut Meter,
    ) -> Result<Self> {
        let blame = |part: &'static str| move |error: Error| error.in_field(format_args!("{field}.{part}"));
        let nothing = DictionaryRef::default();
        let (name, wanted) =
            wanted.map_or((&catalog.default_dictionary, &nothing), |wanted| (&wanted.name, wanted));
        ensure!(in field: !name.is_empty() || !wanted.words.is_empty(),
            "it has neither a name nor words; name the dictionary, or leave all of it unset for the default");
        let named = (!name.is_empty())
            .then(|| catalog.dictionary(name).cloned())
            .transpose()
            .map_err(blame("name"))?;
        let max_rank = match wanted.max_rank {
            0 => None,
            rank => Some(not_negative(&format!("{field}.max_rank"), rank)? as u32),
        };
        let folding = folding(named.as_deref(), &wanted.language, unnamed).map_err(blame("language"))?;
        ensure!(in field: !wanted.only_words || !wanted.words.is_empty(), "only_words is set, and it has no words");
        let named = named.filter(|_| !wanted.only_words);
        let mut own = DictionaryBuilder::with_folding(folding).with_limits(*limits);
        for (index, word) in wanted.words.iter().enumerate() {
            meter.spend(Limits::steps_to_index(word))?;
            own.insert(word).map_err(|error| error.in_field(format_args!("{field}.words[{index}]")))?;
        }

        let mut cut = |whole: Dictionary| match max_rank {
            Some(max_rank) => whole.cut(max_rank, meter).map_err(blame("max_rank")),
            None => Ok(whole),
        };
        let mut dictionary = match &named {
            None => cut(own.build().map_err(blame("words"))?)?,
            Some(named) if wanted.words.is_empty() => cut(named.dictionary.clone())?,
            Some(named) => cut(named.dictionary.clone())?.with(own, limits).map_err(blame("words"))?,
        };
        if !wanted.exclude.is_empty() {
            meter.spend(wanted.exclude.iter().map(|word| Limits::steps_to_index(word)).sum())?;
            dictionary = dictionary.without(&wanted.exclude);
        }
        let version =
            named.as_ref().map_or_else(|| dictionary.version(), |named| named.version_of(&dictionary));
        // A caller may have the version from the catalog, or from a reply to a request like this.
        let listed = named.as_ref().map_or(&version, |named| &named.version);
        if !wanted.version.is_empty() && wanted.version != version && wanted.version != *listed {
            let message =
                format!("{} was asked for, and the version here is {listed}", quote(&wanted.version));
            return Err(blame("version")(Error::precondition(message).because(Reason::DictionaryVersion)));
        }
        // A remote service's words have no rank, so a cut leaves them all out.
        let remote = named.as_ref().and_then(|named| named.remote.clone()).filter(|_| max_rank.is_none());
        let asking = remote.map(|remote| {
            let excluded =
                wanted.exclude.iter().map(|word| dictionary.folding().key_of_typed(word).into_owned());
            Asking { name: name.clone(), remote, excluded: excluded.collect() }
        });
        Ok(Self { words: dictionary, version, named, asking })
    }
}

/// The request's own words, and the marks on those that it excludes.
impl Footprint for ChosenDictionary {
    fn footprint(&self) -> usize {
        let shared = self.named.as_ref().map_or(0, |named| named.dictionary.footprint());
        let excluded = self.asking.iter().flat_map(|asking| &asking.excluded).map(|key| 64 + key.len());
        self.words.footprint().saturating_sub(shared) + self.words.len() / 8 + excluded.sum::<usize>()
    }
}

/// How a request's own words fold.
fn folding(named: Option<&NamedDictionary>, tag: &str, unnamed: &Folding) -> Result<Folding> {
    let asked = (!tag.is_empty()).then(|| Folding::of_language(tag)).transpose()?;
    let Some(NamedDictionary { dictionary, .. }) = named else {
        return Ok(asked.unwrap_or_else(|| unnamed.clone()));
    };
    match asked.as_ref().and_then(Folding::tag) {
        Some(asked) if Some(asked) != dictionary.language() => Err(Error::precondition(format!(
            "a named dictionary has the language of its settings, which is {}",
            dictionary.language().unwrap_or("none")
        ))),
        _ => Ok(dictionary.folding().clone()),
    }
}
