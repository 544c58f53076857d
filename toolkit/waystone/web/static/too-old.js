// In the oldest JavaScript, so that any browser can run it. `toSorted` is the newest thing that the page needs.

document.getElementById("too-old").hidden = "toSorted" in [];
