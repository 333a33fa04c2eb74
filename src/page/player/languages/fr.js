// French, translated from en.js by a language model.

/** @import { en } from "./en.js" */
import { numbersIn } from "./numbers.js";

const { number, pick, counter } = numbersIn("fr");
const words = counter("mot", "mots");
const letters = counter("lettre", "lettres");
const points = counter("point", "points");
const bonusWords = counter("mot bonus", "mots bonus");
/** @param {string} word */
const quoted = (word) => `«\u00a0${word}\u00a0»`;

/** @type {typeof en} */
export const fr = {
  tag: "fr",
  number,
  words,
  letters,
  points,
  minutes: counter("minute", "minutes"),

  labels: {
    game: "Le jeu",
    tiles: "Tuiles. Les flèches déplacent, Espace choisit, Entrée ajoute.",
    busy: "Un instant",
    rules: "Règles",
    close: "Fermer",
    zoomIn: "Agrandir",
    zoomOut: "Réduire",
    choices: "Ce que vous vouliez dire",
    undoLetter: "Effacer une lettre",
    clearWord: "Effacer le mot",
    addWord: "Ajouter le mot",
    word: "Mot",
    add: "Ajouter",
    timer: "Chrono",
    noTimer: "Sans chrono",
    progress: "Part de la grille résolue",
    shareFound: "Part des mots trouvés",
    wordsToFind: "Mots à trouver",
    yourWords: "Vos mots",
    validate: "Vérifier",
    hint: "Indice",
    takeBack: "Annuler",
    finish: "Terminer",
    giveUp: "Abandonner",
    startOver: "Recommencer",
    playAgain: "Rejouer",
    pointsByLength: "Points selon la longueur",
    letters: "Lettres",
    points: "Points",
  },

  kinds: {
    free: { title: "De tuile en tuile", aim: "Trouvez le plus de mots possible." },
    allWords: { title: "Trouvez-les tous", aim: "Trouvez tous les mots de la grille." },
    wordSearch: { title: "Mots mêlés", aim: "Chaque mot de la liste est en ligne droite." },
    chain: {
      title: "Formez une chaîne",
      aim: "Commencez chaque mot sur la tuile où finit le précédent, jusqu’à avoir utilisé toutes les tuiles.",
    },
    cover: {
      title: "Couvrez la grille",
      aim: "Chaque tuile appartient à un mot et à un seul. Les mots ne peuvent pas se croiser.",
    },
    clear: {
      title: "Videz la grille",
      aim: "Les tuiles d’un mot disparaissent et celles du dessus tombent. N’en laissez aucune. L’ordre compte.",
    },
  },

  rules: {
    shapes: {
      touching: ["Tuiles voisines", "Chaque tuile doit toucher la précédente. Un coin suffit."],
      rook: ["Pas de diagonale", "Chaque tuile doit être à côté, au-dessus ou au-dessous de la précédente."],
      knight: ["Saut du cavalier", "Chaque tuile doit être à un saut de cavalier de la précédente."],
      straight: ["En ligne droite", "Un mot suit une seule ligne droite."],
      any: ["Ordre libre", "Toute tuile peut suivre toute autre."],
      sides: ["Changez de côté", "Deux lettres qui se suivent ne peuvent pas venir du même côté."],
      layers: [
        "Couches empilées",
        "Les blocs sont des couches, empilées dans l’ordre de lecture. Chaque tuile doit toucher la précédente\u00a0: dans sa couche, ou à la même place ou une place voisine dans la couche du dessus ou du dessous.",
      ],
      lines: [
        "Suivez les traits",
        "Un trait doit relier chaque tuile à la précédente. Une flèche est à sens unique.",
      ],
    },
    once: ["Une fois chacune", "Un mot n’utilise une tuile qu’une fois."],
    reuse: ["Tuiles réutilisables", "Un mot peut réutiliser une tuile."],
    required: ["Utilisez ★", "Tout mot doit utiliser chaque tuile marquée ★."],
    wrap: ["Bords reliés", "Un mot peut sortir par un bord et revenir par le bord opposé."],
    links: ["Le doré relie", "Un trait doré relie les tuiles à ses extrémités."],
    shortest: (length) => `${letters(length)} ou plus`,
    theme: (count) => `Cherchez les mots propres à cette grille\u00a0: il y en a ${number(count)}.`,
    wildcard: "? remplace n’importe quelle lettre.",
    either: (tile) => `${tile} vaut l’une de ses parties, au choix.`,
    first: (tile) => `${tile} ne peut que commencer un mot.`,
    last: (tile) => `${tile} ne peut que finir un mot.`,
    several: (tile) => `${tile} se joue en entier, et chacune de ses lettres compte.`,
    furtherLetter: (score) => `Chaque lettre de plus ajoute ${points(score)}.`,
    values: "Un mot rapporte aussi les nombres inscrits sur ses tuiles.",
    multipliers: "2L double le nombre d’une tuile, et 2W tous ceux du mot.",
    allTiles: (score) => `Un mot qui utilise toutes les tuiles rapporte ${points(score)} de plus.`,
    bonus: "Certains mots que la grille ne demande pas sont des mots bonus. Ils ne rapportent rien.",
  },

  tile: {
    blocked: "Bloquée",
    required: "obligatoire",
    used: "utilisée",
    place: (row, column) => `ligne ${row}, colonne ${column}`,
  },

  entry: {
    typeOrTrace: "Tapez ou tracez un mot",
    trace: "Tracez un mot",
    howToEnter: "Tapez un mot, glissez sur ses tuiles ou touchez-les.",
    typeWildcard: "tapez la lettre que remplace ?",
    whichWord: "Lequel\u00a0?",
    paths: counter("chemin", "chemins"),
    overPaths: (count) => `plus de ${number(count)} chemins`,
    noPath: "aucun chemin",
    needsStar: "il manque encore ★",
    remove: (word) => `Retirer ${word}`,
  },

  verdicts: {
    valid: "Trouvé",
    bonus: "Bonus",
    unknown: "Pas encore de réponse",
    repeated: "Déjà joué",
    tooShort: "Trop court",
    notOnBoard: "Absent de la grille",
    needsStar: "Il manque ★",
    sameSide: (first, second) => `${first} et ${second} sont du même côté`,
    notAWord: "Absent du dictionnaire",
    typeAccents: "Absent du dictionnaire. S’il a des accents, tapez-les",
    wrongPath: "Pas par ces tuiles",
    breaksChain: "Doit commencer où finit le mot précédent",
    overlaps: "Chevauche un autre mot",
    refused: "Refusé",
  },

  progress: {
    alone: {
      points: (figure) => pick(figure, "point", "points"),
      words: (figure) => pick(figure, "mot", "mots"),
      tiles: (figure) => pick(figure, "tuile", "tuiles"),
    },
    outOf: {
      points: (total) => `sur ${points(total)}`,
      words: (total) => `sur ${words(total)}`,
      tiles: (total) => `sur ${counter("tuile", "tuiles")(total)}`,
    },
    notScored: "pas encore compté",
    bonus: (count) => `${number(count)} bonus`,
    waiting: (count) => `${number(count)} à vérifier`,
    nextFrom: (tile) => `repartez de ${tile}`,
  },

  hints: {
    start: (length) => `Un mot de ${letters(length)} commence sur la tuile bleue.`,
    word: (word) => `Le mot est ${quoted(word)}.`,
    takeBack: (words) => `Retirez ${words.map(quoted).join(", ")}.`,
    none: "Il n’y a pas de suite possible.",
    remote: "Un dictionnaire distant ne peut pas donner d’indices.",
  },

  result: {
    timeUp: "Le temps est écoulé.",
    scoring: "Vos mots sont en cours de vérification.",
    solved: (count, hints) =>
      `Résolu en ${words(count)}, ${hints ? `avec ${counter("indice", "indices")(hints)}` : "sans indice"}\u00a0!`,
    notSolved: "Non résolu.",
    found: (count) => `Vous avez trouvé ${words(count)}.`,
    foundOf: (count, total, score) =>
      `Vous avez trouvé ${words(count)} sur ${number(total)}. La grille vaut ${points(score)}.`,
    foundListed: (count, listed, total) =>
      `Vous avez trouvé ${words(count)}, dont ${number(listed)} sur ${number(total)} de la liste du dictionnaire.`,
    bonus: (count) => `Vous avez aussi trouvé ${bonusWords(count)}.`,
    waiting: (count) => `Le dictionnaire n’a pas encore répondu pour ${words(count)}.`,
    missed: counter("mot manqué", "mots manqués"),
    missedBonus: counter("mot bonus manqué", "mots bonus manqués"),
    more: (count) => `Voir plus (encore ${words(count)})`,
    oneSolution: "Une solution",
    noSolution: "Cette grille n’a pas de solution",
    remoteHasNoWords: "Un dictionnaire distant ne peut pas lister les mots manqués",
    remoteHasNoSolution: "Un dictionnaire distant ne peut pas donner de solution",
  },

  sheet: {
    answers: (heading) => `Solution\u00a0: ${heading}`,
    starts: "Chaque mot commence sur la tuile qui porte son numéro sur fond noir.",
    omitted: (count) => `Faute de place, les plus courts sont omis (${words(count)}).`,
  },

  site: {
    today: "Aujourd’hui",
    archive: "Archives",
    previous: "Jour précédent",
    next: "Jour suivant",
    streak: (days) => `Série\u00a0: ${counter("jour", "jours")(days)}`,
    share: "Partager",
    copied: "Résultat copié",
    done: "terminé",
    ended: "Il n’y a plus de nouvelle grille. Voici la dernière.",
    notYet: "La première grille n’est pas encore parue.",
    offline: "Cette grille ne peut pas être chargée hors ligne.",
  },
};
