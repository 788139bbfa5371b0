// Open and secret rolls, each held against its commitment: docs/developers/slip-format.md.
import { hashBytes, same, SLIP } from "./hashes";
import { type Facts, hex, list, need, object, range, text, whole } from "./values";

const TERM = /([+-])(?:(\d{0,3})d(\d{1,4})|(\d{1,6}))/g;

/** Checks that a roll shows what its link gives. */
function checkFaces(dice: unknown, shown: Facts): void {
  const written = text(`+${text(dice)}`, new RegExp(`^(${TERM.source}){1,10}$`));
  const [link, faces] = [hex(shown.link), [] as number[]];
  let total = 0;
  for (const [, sign, count, sides, added] of written.matchAll(TERM)) {
    let sum = Number(added ?? 0);
    for (let left = sides ? Number(count || 1) : 0; left > 0; left -= 1) {
      need(Number(sides) >= 2 && Number(sides) <= 1000 && faces.length < 100, "there are no such dice");
      const face = Number(BigInt(`0x${SLIP.hash("die", link, faces.length)}`) % BigInt(Number(sides))) + 1;
      faces.push(face);
      sum += face;
    }
    total += sign === "-" ? -sum : sum;
  }
  need(faces.length && same([faces, total], [shown.faces, shown.total]), "the roll does not show what its link gives");
}

const NOT_COMMITTED = "the roll is not the one that was committed to";

/** `before` is the roll above it on the page, or else the commitment as roll 0. */
export function checkRoll(roll: Facts, before: Facts): void {
  const steps = range(whole(roll.number) - whole(before.number));
  need(steps.reduce(hashBytes, hex(roll.link)) === before.link, NOT_COMMITTED);
  checkFaces(roll.dice, roll);
}

export function checkSecretRoll(roll: Facts, commitment: string, reader: string): void {
  const due = roll.revealed !== null || roll.by === reader;
  need(due === (roll.proof !== null), "the roll is withheld, or shown to the wrong person");
  if (!due) return;
  const [proof, number] = [object(roll.proof, "link path faces total"), whole(roll.number)];
  let node = SLIP.hash("leaf", number, hex(proof.link));
  list(proof.path).forEach((other, height) => {
    node = ((number - 1) >> height) & 1 ? SLIP.hash("pair", hex(other), node) : SLIP.hash("pair", node, hex(other));
  });
  need(list(proof.path).length === 10 && node === commitment, NOT_COMMITTED);
  checkFaces(roll.dice, proof);
}
