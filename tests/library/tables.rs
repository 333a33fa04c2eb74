//! Word lists in columns: their headers, their totals, and which way their numbers run.

use tilewalk::Limits;
use tilewalk::list::{self, Format, Options, Source};

/// The words from the commonest down, each with its rank if it has one. Or else the refusal.
fn read(format: Format, content: &str) -> String {
    let source = Source { bytes: content.into(), format, affixes: None };
    let dictionary = match list::read(source, &Options::default(), &Limits::default()) {
        Ok(list) => list.dictionary,
        Err(error) => return error.to_string(),
    };
    let mut words = Vec::from_iter(dictionary.words().map(|word| (dictionary.rank(word), word)));
    words.sort_unstable();
    let shown = words
        .iter()
        .map(|(rank, word)| format!("{word}{}", rank.map_or(String::new(), |rank| rank.to_string())));
    Vec::from_iter(shown).join(" ")
}

#[test]
fn a_table_gives_its_words_and_ranks_under_any_name() {
    let tables = [
        "word,rank\nrun,1\ncat,2\nemu,900",
        "rank,word\n1,run\n2,cat\n900,emu",
        "Word,Rank,Count\nrun,1,9\ncat,2,7\nemu,3,1",
        "pos,lemma,freq\nverb,run,9\nnoun,cat,7\nnoun,emu,1",
        "Wortart,Wort,Anzahl\nVerb,run,9\nNomen,cat,7\nNomen,emu,1",
        "word,count\nWort,Anzahl\nrun,9\ncat,7\nemu,1",
        "word,count\nspelt,times\nrun,9\ncat,7\nemu,1",
        "Vocabulary,Statistics\nword,count\nrun,9\ncat,7\nemu,1",
        "Animals\nword,count\nrun,9\ncat,7\nword,count\nemu,1",
        "word,count\nrun,9\ncat,7\nemu,1\nTotal,17",
        "word,count\nRUN,9\nCAT,7\nEMU,1\n\nTOTAL,17",
        "word,rank\nRun,1\nCat,2\nEmu,3\nTotal,",
        "word,count\nrun,9\ncat,7\nemu,1\nTotal,17\nAverage,5",
    ];
    for table in tables {
        for (format, separator) in
            [(Format::Csv, ";"), (Format::Text, ","), (Format::Text, "\t"), (Format::Text, "  ")]
        {
            let content = table.replace(',', separator);
            assert_eq!(read(format, &content), "run1 cat2 emu3", "{format:?}: {content:?}");
        }
    }
}

#[test]
fn a_word_is_not_taken_for_a_heading_or_a_total() {
    let cases = [
        ("word,count\nrun,9\ncat,7\ntotal,3", "run1 cat2 total3"),
        ("word,count\ncount,9\nword,7\nform,3", "count1 word2 form3"),
        ("run,n/a\ncat,7\nemu,1", "run cat1 emu2"),
        ("word,count\nrun,-\ncat,7\nemu,1", "run cat1 emu2"),
        ("cat,a pet\nword,a unit of language\nemu,a bird", "cat emu word"),
        ("verb,run,9\nnoun,cat,7\nnoun,emu,1", "run1 cat2 emu3"),
        ("Animal,Legs\ncat,4\nemu,2\nTotal,6", "cat emu"),
        ("Word\ncat\nemu", "cat emu"),
        (",cat\n,emu", "cat emu"),
    ];
    cases
        .into_iter()
        .for_each(|(table, expected)| assert_eq!(read(Format::Csv, table), expected, "{table:?}"));
    assert_eq!(read(Format::Text, "word count\nrun 9\nice cream 8\ncat 7"), "run1 cat2");
    assert_eq!(read(Format::Text, "word, count, rank\ncat, dog, emu"), "cat count dog emu rank word");
}

#[test]
fn numbers_that_only_run_upwards_are_ranks() {
    let list = String::from_iter(('a'..='j').zip(1..).map(|(word, place)| format!("{word},{place}\n")));
    assert!([Format::Text, Format::Csv].into_iter().all(|format| read(format, &list).starts_with("a1 b2")));
    assert!(read(Format::Csv, &format!("word,count\n{list}")).starts_with("j1 i2"));
}

#[test]
fn an_unclear_or_endless_table_is_refused() {
    let unclear = read(Format::Csv, "english,french,count\ncat,chat,9\ndog,chien,7");
    assert!(unclear.contains(r#"the headings are "english", "french", "count""#), "{unclear}");
    for row in [",".repeat(2 << 20), format!("{},\"\n\"", ",".repeat(2 << 20))] {
        assert!(
            read(Format::Csv, &format!("dog\ncat{row}")).starts_with("line 2: the row is past the limit")
        );
    }
}
