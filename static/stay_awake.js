// Nobody touches a television, so its browser would let it sleep in the middle of a fight.

let film;

// A page that came over plain HTTP may ask for no wake lock. But browsers stay awake for a film that fills the screen.
function playBlankFilm() {
  if (!film) {
    const canvas = document.createElement("canvas");
    const pen = canvas.getContext("2d");
    film = Object.assign(document.createElement("video"), { className: "awake", muted: true, playsInline: true });
    film.setAttribute("aria-hidden", "true");
    film.srcObject = canvas.captureStream();
    pen.fillRect(0, 0, 1, 1); // It does not start until it has a frame.
    document.body.append(film);
  }
  return film.play();
}

async function holdAwake() {
  if (document.hidden) return;
  try {
    await navigator.wakeLock.request("screen");
  } catch {
    await playBlankFilm();
  }
}

// A browser lets go whenever the page is hidden. One that refuses both ways leaves it to the screen's own settings.
export function stayAwake() {
  const tryToHold = () => holdAwake().catch(() => {});
  document.addEventListener("visibilitychange", tryToHold);
  tryToHold();
}
