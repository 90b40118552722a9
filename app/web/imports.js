// Tells the linker that these exist. page/engine.js gives the real ones when it starts the program.
addToLibrary({ tell() {}, suspend() {} });
