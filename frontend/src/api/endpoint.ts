export const httpEndpoint = new URL("/graphql", window.location.href).href;
export const socketEndpoint = httpEndpoint.replace(/^http/, "ws");
