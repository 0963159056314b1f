/** A client typed by `openapi.yaml` alone. That it compiles shows that a posterior is a valid prior. */

import createClient from 'openapi-fetch';
import type { components, paths } from '../generated/api.js';

type Schemas = components['schemas'];

/** Updates on each batch in turn, feeding every posterior back as the next prior. */
export async function updateInBatches(
  baseUrl: string,
  likelihood: Schemas['Likelihood'],
  prior: Schemas['DistributionInput'],
  batches: Schemas['Data'][],
): Promise<Schemas['DistributionInput']> {
  const client = createClient<paths>({ baseUrl });
  let belief = prior;
  for (const data of batches) {
    const { data: answer, error } = await client.POST('/posterior', { body: { likelihood, prior: belief, data } });
    if (error) throw new Error(`${error.pointer}: ${error.detail}`);
    if (Array.isArray(answer)) throw new Error('one request was answered as a batch');
    belief = answer.posterior;
  }
  return belief;
}

// @ts-expect-error The types are tight enough to refuse a gamma whose rate is called beta.
export const misspelt: Schemas['DistributionInput'] = { family: 'gamma', shape: 2, beta: 1 };
