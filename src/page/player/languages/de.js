// German, translated from en.js by a language model.

/** @import { en } from "./en.js" */
import { numbersIn } from "./numbers.js";

const { number, pick, counter } = numbersIn("de");
const words = counter("Wort", "Wörter");
const wordsDative = counter("Wort", "Wörtern");
const letters = counter("Buchstabe", "Buchstaben");
const points = counter("Punkt", "Punkte");
const bonusWords = counter("Bonuswort", "Bonuswörter");

/** @type {typeof en} */
export const de = {
  tag: "de",
  number,
  words,
  letters,
  points,
  minutes: counter("Minute", "Minuten"),

  labels: {
    game: "Das Spiel",
    tiles: "Steine. Pfeiltasten bewegen, Leertaste wählt, Eingabetaste bestätigt.",
    busy: "Bitte warten",
    rules: "Regeln",
    close: "Schließen",
    zoomIn: "Vergrößern",
    zoomOut: "Verkleinern",
    choices: "Was gemeint war",
    undoLetter: "Letzten Buchstaben löschen",
    clearWord: "Wort löschen",
    addWord: "Wort bestätigen",
    word: "Wort",
    add: "OK",
    timer: "Zeitlimit",
    noTimer: "Ohne Uhr",
    progress: "Gelöster Anteil des Rätsels",
    shareFound: "Anteil der gefundenen Wörter",
    wordsToFind: "Gesuchte Wörter",
    yourWords: "Deine Wörter",
    validate: "Wörter prüfen",
    hint: "Tipp",
    takeBack: "Zug zurück",
    finish: "Runde beenden",
    giveUp: "Aufgeben",
    startOver: "Von vorn",
    playAgain: "Neues Spiel",
    pointsByLength: "Punkte nach Länge",
    letters: "Buchstaben",
    points: "Punkte",
  },

  kinds: {
    free: { title: "Von Stein zu Stein", aim: "Finde so viele Wörter wie möglich." },
    allWords: { title: "Finde alle", aim: "Finde jedes Wort auf dem Brett." },
    wordSearch: { title: "Finde die Wörter", aim: "Jedes Wort der Liste liegt auf einer geraden Linie." },
    chain: {
      title: "Bilde eine Kette",
      aim: "Beginne jedes Wort auf dem Stein, auf dem das vorige endete, bis alle Steine benutzt sind.",
    },
    cover: {
      title: "Fülle das Brett",
      aim: "Jeder Stein gehört zu genau einem Wort. Wörter dürfen sich nicht kreuzen.",
    },
    clear: {
      title: "Räume das Brett ab",
      aim: "Die Steine eines Worts verschwinden, die darüber fallen nach. Keiner darf bleiben. Die Reihenfolge zählt.",
    },
  },

  rules: {
    shapes: {
      touching: ["Nur Nachbarn", "Jeder Stein muss den vorigen berühren. Eine Ecke genügt."],
      rook: ["Nicht diagonal", "Jeder Stein muss neben, über oder unter dem vorigen liegen."],
      knight: ["Rösselsprung", "Jeder Stein muss einen Springerzug vom vorigen entfernt sein."],
      straight: ["Gerade Linien", "Ein Wort verläuft auf einer geraden Linie."],
      any: ["Jede Reihenfolge", "Jeder Stein darf auf jeden anderen folgen."],
      sides: [
        "Immer Seite wechseln",
        "Zwei Buchstaben nacheinander dürfen nicht von derselben Seite stammen.",
      ],
      layers: [
        "Gestapelte Ebenen",
        "Die Blöcke sind Ebenen, in Lesereihenfolge gestapelt. Jeder Stein muss den vorigen berühren: in seiner Ebene oder an oder neben seinem Platz in der Ebene darüber oder darunter.",
      ],
      lines: [
        "Den Linien folgen",
        "Eine Linie muss jeden Stein mit dem vorigen verbinden. Ein Pfeil gilt nur in eine Richtung.",
      ],
    },
    once: ["Jeder einmal", "Ein Wort benutzt jeden Stein höchstens einmal."],
    reuse: ["Steine mehrfach", "Ein Wort darf einen Stein mehrmals benutzen."],
    required: ["Immer mit ★", "Jedes Wort muss alle Steine mit ★ benutzen."],
    wrap: ["Ränder verbunden", "Ein Wort darf über einen Rand hinausgehen und gegenüber weiterlaufen."],
    links: ["Gold verbindet", "Eine goldene Linie verbindet die Steine an ihren Enden."],
    shortest: (length) => `Mindestens ${letters(length)}`,
    theme: (count) => `Gesucht: ${words(count)} dieses Rätsels.`,
    wildcard: "? steht für einen beliebigen Buchstaben.",
    either: (tile) => `${tile} steht wahlweise für einen seiner Teile.`,
    first: (tile) => `${tile} darf nur am Wortanfang stehen.`,
    last: (tile) => `${tile} darf nur am Wortende stehen.`,
    several: (tile) => `${tile} wird als Ganzes gespielt, und jeder Buchstabe zählt.`,
    furtherLetter: (score) => `Jeder weitere Buchstabe bringt ${points(score)}.`,
    values: "Dazu kommen die Zahlen auf den Steinen des Worts.",
    multipliers: "2L verdoppelt die Zahl eines Steins, 2W alle Zahlen des Worts.",
    allTiles: (score) => `Ein Wort mit allen Steinen bringt ${points(score)} extra.`,
    bonus: "Manche Wörter, nach denen das Rätsel nicht fragt, sind Bonuswörter. Sie bringen keine Punkte.",
  },

  tile: {
    blocked: "Gesperrt",
    required: "Pflichtstein",
    used: "benutzt",
    place: (row, column) => `Zeile ${row}, Spalte ${column}`,
  },

  entry: {
    typeOrTrace: "Wort tippen oder ziehen",
    trace: "Wort nachziehen",
    howToEnter: "Schreibe ein Wort, ziehe über seine Steine oder tippe sie an.",
    typeWildcard: "gib ein, wofür ? steht",
    whichWord: "Welches?",
    paths: counter("Weg", "Wege"),
    overPaths: (count) => `über ${number(count)} Wege`,
    noPath: "kein Weg",
    needsStar: "★ fehlt noch",
    remove: (word) => `${word} entfernen`,
  },

  verdicts: {
    valid: "Gefunden",
    bonus: "Bonus",
    unknown: "Noch keine Antwort",
    repeated: "Schon gespielt",
    tooShort: "Zu kurz",
    notOnBoard: "Nicht auf dem Brett",
    needsStar: "Der ★ fehlt",
    sameSide: (first, second) => `${first} und ${second} liegen auf derselben Seite`,
    notAWord: "Nicht im Wörterbuch",
    typeAccents: "Nicht im Wörterbuch. Hat es ß oder Akzente, schreibe es damit",
    wrongPath: "Nicht über diese Steine",
    breaksChain: "Muss beginnen, wo das vorige Wort endete",
    overlaps: "Überschneidet ein anderes Wort",
    refused: "Abgelehnt",
  },

  progress: {
    alone: {
      points: (figure) => pick(figure, "Punkt", "Punkte"),
      words: (figure) => pick(figure, "Wort", "Wörter"),
      tiles: (figure) => pick(figure, "Stein", "Steine"),
    },
    outOf: {
      points: (total) => `von ${counter("Punkt", "Punkten")(total)}`,
      words: (total) => `von ${wordsDative(total)}`,
      tiles: (total) => `von ${counter("Stein", "Steinen")(total)}`,
    },
    notScored: "noch nicht gewertet",
    bonus: (count) => `${number(count)} Bonus`,
    waiting: (count) => `${number(count)} ungeprüft`,
    nextFrom: (tile) => `weiter ab ${tile}`,
  },

  hints: {
    start: (length) => `Ein Wort mit ${number(length)} Buchstaben beginnt auf dem blauen Stein.`,
    word: (word) => `Das Wort ist „${word}“.`,
    takeBack: (words) => `Nimm ${words.map((word) => `„${word}“`).join(", ")} zurück.`,
    none: "Von hier geht es nicht weiter.",
    remote: "Ein Online-Wörterbuch kann keine Tipps geben.",
  },

  result: {
    timeUp: "Die Zeit ist um.",
    scoring: "Deine Wörter werden noch gewertet.",
    solved: (count, hints) =>
      `Gelöst mit ${wordsDative(count)} und ${hints ? counter("Tipp", "Tipps")(hints) : "ohne Tipp"}!`,
    notSolved: "Nicht gelöst.",
    found: (count) => `Du hast ${words(count)} gefunden.`,
    foundOf: (count, total, score) =>
      `Du hast ${number(count)} von ${wordsDative(total)} gefunden. Das Brett bietet ${points(score)}.`,
    foundListed: (count, listed, total) =>
      `Du hast ${words(count)} gefunden, darunter ${number(listed)} von ${number(total)} aus der Wortliste.`,
    bonus: (count) => `Dazu hast du ${bonusWords(count)} gefunden.`,
    waiting: (count) => `Für ${words(count)} fehlt noch die Antwort des Wörterbuchs.`,
    missed: (count) => `${words(count)} verpasst`,
    missedBonus: (count) => `${bonusWords(count)} verpasst`,
    more: (count) => `Mehr zeigen (noch ${words(count)})`,
    oneSolution: "Eine Lösung",
    noSolution: "Dieses Brett hat keine Lösung",
    remoteHasNoWords: "Ein Online-Wörterbuch kann die verpassten Wörter nicht nennen",
    remoteHasNoSolution: "Ein Online-Wörterbuch kann keine Lösung nennen",
  },

  sheet: {
    answers: (heading) => `Lösung: ${heading}`,
    starts: "Jedes Wort beginnt auf dem Stein mit seiner Nummer im schwarzen Kreis.",
    omitted: (count) => `Aus Platzgründen ohne die kürzesten (${words(count)}).`,
  },

  site: {
    today: "Heute",
    archive: "Archiv",
    previous: "Voriger Tag",
    next: "Nächster Tag",
    streak: (days) => `Serie: ${counter("Tag", "Tage")(days)}`,
    share: "Teilen",
    copied: "Ergebnis kopiert",
    done: "gelöst",
    ended: "Es gibt keine neuen Rätsel. Dies ist das letzte.",
    notYet: "Das erste Rätsel ist noch nicht erschienen.",
    offline: "Dieses Rätsel lässt sich offline nicht laden.",
  },
};
