// What `Buffer` means in the playground.
export { Buffer } from "buffer";
