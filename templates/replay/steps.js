const [first, back, turn, next, last, table] = ["first", "back", "turn", "next", "last", "table"]
  .map(id => document.getElementById(id));
const stories = document.querySelectorAll("#story > section"), end = stories.length - 1;
let tables = {};

function show(wanted) {
  const at = turn.selectedIndex = Math.max(0, Math.min(end, wanted));
  stories.forEach((story, number) => story.hidden = number !== at);
  table.innerHTML = tables[at] || "";  // escaped when the page was made
  first.disabled = back.disabled = at === 0;
  next.disabled = last.disabled = at === end;
}

first.onclick = () => show(0);
back.onclick = () => show(turn.selectedIndex - 1);
next.onclick = () => show(turn.selectedIndex + 1);
last.onclick = () => show(end);
turn.onchange = () => show(turn.selectedIndex);
document.onkeydown = event => {
  const button = {Home: first, ArrowLeft: back, ArrowRight: next, End: last}[event.key];
  if (button && !(event.altKey || event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    button.click();
  }
};
document.querySelector("nav").hidden = false;
show(0);

const packed = Uint8Array.from(atob(table.dataset.tables), letter => letter.charCodeAt(0));
new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).json().then(unpacked => {
  tables = unpacked;
  show(turn.selectedIndex);
});
