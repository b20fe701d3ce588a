// Importing the package itself on demand would keep its renderers in the bundle.
export { encode } from "uqr";
