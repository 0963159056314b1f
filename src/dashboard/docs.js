/** Starts the API explorer. */

SwaggerUIBundle({
  url: new URL('openapi.json', document.baseURI).href,
  dom_id: '#explorer',
  // The default validator is a service on the internet.
  validatorUrl: null,
  tryItOutEnabled: true,
  displayRequestDuration: true,
  defaultModelsExpandDepth: 0,
});
