// Spanish, translated from en.js by a language model.

/** @import { en } from "./en.js" */
import { numbersIn } from "./numbers.js";

const { number, pick, counter } = numbersIn("es");
const words = counter("palabra", "palabras");
const letters = counter("letra", "letras");
const points = counter("punto", "puntos");
const bonusWords = counter("palabra extra", "palabras extra");

/** @type {typeof en} */
export const es = {
  tag: "es",
  number,
  words,
  letters,
  points,
  minutes: counter("minuto", "minutos"),

  labels: {
    game: "El juego",
    tiles: "Fichas. Las flechas mueven, Espacio elige e Intro añade.",
    busy: "Un momento",
    rules: "Reglas",
    close: "Cerrar",
    zoomIn: "Acercar",
    zoomOut: "Alejar",
    choices: "Qué querías decir",
    undoLetter: "Borrar una letra",
    clearWord: "Borrar la palabra",
    addWord: "Añadir la palabra",
    word: "Palabra",
    add: "Añadir",
    timer: "Tiempo",
    noTimer: "Sin reloj",
    progress: "Parte resuelta del juego",
    shareFound: "Parte de las palabras encontradas",
    wordsToFind: "Palabras por encontrar",
    yourWords: "Tus palabras",
    validate: "Comprobar",
    hint: "Pista",
    takeBack: "Deshacer",
    finish: "Terminar",
    giveUp: "Rendirse",
    startOver: "Empezar de nuevo",
    playAgain: "Otra partida",
    pointsByLength: "Puntos según la longitud",
    letters: "Letras",
    points: "Puntos",
  },

  kinds: {
    free: { title: "De ficha en ficha", aim: "Encuentra todas las palabras que puedas." },
    allWords: { title: "Encuéntralas todas", aim: "Encuentra todas las palabras del tablero." },
    wordSearch: { title: "Sopa de letras", aim: "Cada palabra de la lista está en línea recta." },
    chain: {
      title: "Forma una cadena",
      aim: "Empieza cada palabra en la ficha donde acabó la anterior, hasta usar todas las fichas.",
    },
    cover: {
      title: "Cubre el tablero",
      aim: "Cada ficha va en una sola palabra, y no sobra ninguna. Las palabras no pueden cruzarse.",
    },
    clear: {
      title: "Vacía el tablero",
      aim: "Las fichas de una palabra desaparecen y caen las de encima. No dejes ninguna. El orden importa.",
    },
  },

  rules: {
    shapes: {
      touching: ["Fichas contiguas", "Cada ficha debe tocar la anterior. Basta con una esquina."],
      rook: ["Sin diagonales", "Cada ficha debe estar al lado, encima o debajo de la anterior."],
      knight: ["Salto de caballo", "Cada ficha debe estar a un salto de caballo de la anterior."],
      straight: ["En línea recta", "Una palabra sigue una sola línea recta."],
      any: ["En cualquier orden", "Cualquier ficha puede seguir a cualquier otra."],
      sides: ["Cambia siempre de lado", "Dos letras seguidas no pueden ser del mismo lado."],
      layers: [
        "Capas apiladas",
        "Los bloques son capas, apiladas en orden de lectura. Cada ficha debe tocar la anterior: en su capa, o en su misma posición o una contigua de la capa superior o inferior.",
      ],
      lines: [
        "Sigue las líneas",
        "Una línea debe unir cada ficha con la anterior. Una flecha vale en un solo sentido.",
      ],
    },
    once: ["Sin repetir", "Una palabra usa cada ficha una sola vez."],
    reuse: ["Se puede repetir", "Una palabra puede repetir una ficha."],
    required: ["Usa la ★", "Toda palabra debe usar cada ficha con ★."],
    wrap: ["Bordes unidos", "Una palabra puede salir por un borde y volver por el opuesto."],
    links: ["El dorado une", "Una línea dorada une las fichas de sus extremos."],
    shortest: (length) => `${letters(length)} o más`,
    theme: (count) => `Busca las palabras propias de este juego: hay ${number(count)}.`,
    wildcard: "? vale por una letra cualquiera.",
    either: (tile) => `${tile} vale por una cualquiera de sus partes.`,
    first: (tile) => `${tile} solo puede empezar una palabra.`,
    last: (tile) => `${tile} solo puede terminar una palabra.`,
    several: (tile) => `${tile} se juega entera, y cuenta cada una de sus letras.`,
    furtherLetter: (score) => `Cada letra más suma ${points(score)}.`,
    values: "Una palabra suma además los números de sus fichas.",
    multipliers: "2L duplica el número de una ficha, y 2W, todos los de la palabra.",
    allTiles: (score) => `Una palabra con todas las fichas suma ${points(score)} más.`,
    bonus: "Algunas palabras que el juego no pide son palabras extra. No puntúan.",
  },

  tile: {
    blocked: "Bloqueada",
    required: "obligatoria",
    used: "usada",
    place: (row, column) => `fila ${row}, columna ${column}`,
  },

  entry: {
    typeOrTrace: "Escribe o traza una palabra",
    trace: "Traza una palabra",
    howToEnter: "Escribe una palabra, o recorre o toca sus fichas.",
    typeWildcard: "escribe la letra de ?",
    whichWord: "¿Cuál?",
    paths: counter("camino", "caminos"),
    overPaths: (count) => `más de ${number(count)} caminos`,
    noPath: "sin camino",
    needsStar: "aún falta la ★",
    remove: (word) => `Quitar ${word}`,
  },

  verdicts: {
    valid: "Encontrada",
    bonus: "Extra",
    unknown: "Aún sin respuesta",
    repeated: "Ya jugada",
    tooShort: "Demasiado corta",
    notOnBoard: "No está en el tablero",
    needsStar: "Falta la ★",
    sameSide: (first, second) => `${first} y ${second} están en el mismo lado`,
    notAWord: "No está en el diccionario",
    typeAccents: "No está en el diccionario. Si lleva tilde, escríbela con ella",
    wrongPath: "No va por esas fichas",
    breaksChain: "Debe empezar donde acabó la anterior",
    overlaps: "Pisa otra palabra",
    refused: "Rechazada",
  },

  progress: {
    alone: {
      points: (figure) => pick(figure, "punto", "puntos"),
      words: (figure) => pick(figure, "palabra", "palabras"),
      tiles: (figure) => pick(figure, "ficha", "fichas"),
    },
    outOf: {
      points: (total) => `de ${points(total)}`,
      words: (total) => `de ${words(total)}`,
      tiles: (total) => `de ${counter("ficha", "fichas")(total)}`,
    },
    notScored: "aún sin puntuar",
    bonus: (count) => `${number(count)} extra`,
    waiting: (count) => `${number(count)} por comprobar`,
    nextFrom: (tile) => `sigue desde ${tile}`,
  },

  hints: {
    start: (length) => `Una palabra de ${letters(length)} empieza en la ficha azul.`,
    word: (word) => `La palabra es «${word}».`,
    takeBack: (words) => `Retira ${words.map((word) => `«${word}»`).join(", ")}.`,
    none: "Desde aquí no se puede seguir.",
    remote: "Un diccionario remoto no puede dar pistas.",
  },

  result: {
    timeUp: "Se acabó el tiempo.",
    scoring: "Tus palabras aún se están puntuando.",
    solved: (count, hints) =>
      `¡Resuelto con ${words(count)} y ${hints ? counter("pista", "pistas")(hints) : "sin pistas"}!`,
    notSolved: "Sin resolver.",
    found: (count) => `Has encontrado ${words(count)}.`,
    foundOf: (count, total, score) =>
      `Has encontrado ${number(count)} de ${words(total)}. El tablero vale ${points(score)}.`,
    foundListed: (count, listed, total) =>
      `Has encontrado ${words(count)}, con ${number(listed)} de ${number(total)} de la lista del diccionario.`,
    bonus: (count) => `También has encontrado ${bonusWords(count)}.`,
    waiting: (count) => `Falta la respuesta del diccionario para ${words(count)}.`,
    missed: (count) => `${words(count)} sin encontrar`,
    missedBonus: (count) => `${bonusWords(count)} sin encontrar`,
    more: (count) => `Ver más (${words(count)})`,
    oneSolution: "Una solución",
    noSolution: "Este tablero no tiene solución",
    remoteHasNoWords: "Un diccionario remoto no puede decir qué palabras faltaron",
    remoteHasNoSolution: "Un diccionario remoto no puede dar una solución",
  },

  sheet: {
    answers: (heading) => `Solución: ${heading}`,
    starts: "Cada palabra empieza en la ficha con su número sobre negro.",
    omitted: (count) => `Por falta de espacio no figuran las más cortas (${words(count)}).`,
  },

  site: {
    today: "Hoy",
    archive: "Archivo",
    previous: "Día anterior",
    next: "Día siguiente",
    streak: (days) => `Racha: ${counter("día", "días")(days)}`,
    share: "Compartir",
    copied: "Resultado copiado",
    done: "resuelto",
    ended: "No hay juegos nuevos. Este es el último.",
    notYet: "El primer juego aún no se ha publicado.",
    offline: "Este juego no se puede cargar sin conexión.",
  },
};
