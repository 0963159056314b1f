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

const darkScheme = matchMedia('(prefers-color-scheme: dark)');

/** Swagger UI's style sheet has a dark theme under this class. */
const followScheme = () => document.documentElement.classList.toggle('dark-mode', darkScheme.matches);

darkScheme.addEventListener('change', followScheme);
followScheme();
