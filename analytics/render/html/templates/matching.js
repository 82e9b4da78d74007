// Comparing what a reader types with a name, whatever the accents, word order or alphabet.
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

const OTHER_ALPHABET = /[^\p{Script=Latin}\P{L}]/u;
// One name has many spellings in Latin letters: Yuri, Iurii and Jurij. These make them alike.
const SOUNDS = [
  [/o[uy]/g, "u"], [/sh?ch/g, "sh"], [/[yj]/g, "i"], [/kh/g, "h"], [/gu(?=[ei])/g, "g"], [/w|ff$/g, "v"], [/ph/g, "f"], [/x/g, "ks"],
  [/z(?!h)|c(?=[ei])/g, "s"], [/qu?|c(?!h)/g, "k"], [/(.)\1+/g, "$1"], [/i[eo]/g, "e"], [/er$/g, "r"],
];
// Letters that are commonly typed in a second way: Mueller, Djordjevic, Yorgos.
const RESPELT = { ä: "ae", ö: "oe", ü: "ue", ø: "oe", å: "aa", đ: "dj", γι: "y" };
const RESPELLABLE = new RegExp(Object.keys(RESPELT).join("|"), "g");

function wordsOf(text) {
  const isForeign = OTHER_ALPHABET.test(text);
  const plain = text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "")
    .replace(/[^ -~]/g, (letter) => known.letters[letter] ?? letter).replace(/['’`]/g, "");
  return (plain.match(/[\p{L}\p{N}]+/gu) ?? []).map((word) => ({ word, isForeign }));
}

function soundsOf(one) {
  // Spanish writes the sound of "kh" as "j".
  return one.sounds ??= [one.word, one.word.replace(/kh/g, "j")]
    .map((word) => SOUNDS.reduce((text, [from, to]) => text.replace(from, to), word));
}

// 2 for the whole word, 1 for its beginning, and 0 for another word.
function likeness(typed, one) {
  if (one.word.startsWith(typed.word)) return one.word === typed.word ? 2 : 1;
  if (!typed.isForeign && !one.isForeign) return 0;
  // Some scripts leave no space between words.
  if (/[^ -~]/.test(typed.word)) return Number(one.word.includes(typed.word));
  // A spelling that has lost most of its letters would fit too many names.
  const sounds = soundsOf(typed).filter((sound) => sound.length * 2 >= typed.word.length);
  return Number(soundsOf(one).some((own) => sounds.some((sound) => own.startsWith(sound))));
}

// Something to be found by its texts, and by the names of the federations whose codes they hold.
function findable(texts) {
  const codes = texts.flatMap((text) => text.split(" / ")).map((text) => text.trim())
    .filter((text) => Object.hasOwn(known.federations, text));
  const names = codes.flatMap((code) => known.federations[code].split(" "));
  // O'Brien is found as one word or as two.
  const apart = texts.flatMap((text) => text.split(/['’`]/).slice(1));
  const respelt = texts.map((text) => text.normalize().toLowerCase()).filter((text) => text.match(RESPELLABLE))
    .map((text) => text.replace(RESPELLABLE, (letters) => RESPELT[letters]));
  return { codes, words: [...texts, ...apart, ...respelt, ...names].flatMap(wordsOf) };
}

// A function that says how well a `findable` fits the query, and 0 if it does not.
// A federation's code in capitals means that federation: CAN is Canada, and not Cano.
function matcher(query) {
  const parts = query.split(/[\s,]+/), isCode = (part) => Object.hasOwn(known.federations, part);
  const codes = parts.filter(isCode), typed = parts.filter((part) => !isCode(part)).flatMap(wordsOf);
  return (thing) => {
    if (!codes.every((code) => thing.codes.includes(code))) return 0;
    const fits = typed.map((part) => Math.max(0, ...thing.words.map((one) => likeness(part, one))));
    return fits.includes(0) ? 0 : fits.reduce((sum, fit) => sum + fit, 1);
  };
}
