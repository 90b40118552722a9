// WebGL2, which a browser may refuse to the page or only to its worker.

export const kNoGraphics =
  "Warpwalk draws with WebGL2, which this browser lacks or has switched off. " +
  "Turn on its graphics acceleration, or use a current Chrome, Edge, Firefox or Safari.";

export const hasGraphics = () => document.createElement("canvas").getContext("webgl2") !== null;
