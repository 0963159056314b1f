openapi: 3.1.0
info:
  title: bayesd
  version: 0.1.0
  description: Conjugate Bayesian inference. A body is read as JSON whatever its Content-Type. An array of requests is a batch, and returns the array of their answers. Infinities are the strings "Infinity" and "-Infinity"; null in an answer means undefined. Every distribution in an answer can be sent back unchanged.
  license:
    name: MIT
    identifier: MIT
servers:
- url: .
paths:
  /posterior:
    post:
      operationId: posterior
      tags:
      - Inference
      summary: Update a prior with data
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/PosteriorRequest'
              - type: array
                items:
                  $ref: '#/components/schemas/PosteriorRequest'
            examples:
              conversions:
                value:
                  likelihood: binomial
                  prior:
                    family: beta
                    a: 1
                    b: 1
                  data:
                    successes: 41
                    trials: 500
              measurements:
                value:
                  likelihood: normal
                  data:
                  - 9.8
                  - 10.4
                  - 10.1
                  - 9.6
                  - 10.3
              forecast:
                value:
                  likelihood: poisson
                  data:
                  - 3
                  - 5
                  - 2
                  - 4
                  - 6
                  - 3
                  - 1
                  predict:
                    exposure: 7
      responses:
        '200':
          description: The answer, or an array of answers for a batch.
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/PosteriorAnswer'
                - type: array
                  items:
                    $ref: '#/components/schemas/PosteriorAnswer'
        '500':
          $ref: '#/components/responses/Refused'
        '400':
          $ref: '#/components/responses/Refused'
        '406':
          $ref: '#/components/responses/Refused'
        '408':
          $ref: '#/components/responses/Refused'
        '413':
          $ref: '#/components/responses/Refused'
        '422':
          $ref: '#/components/responses/Refused'
        '503':
          $ref: '#/components/responses/Busy'
  /compare:
    post:
      operationId: compare
      tags:
      - Inference
      summary: Which arm is best, and what choosing wrongly costs
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/CompareRequest'
              - type: array
                items:
                  $ref: '#/components/schemas/CompareRequest'
            examples:
              A/B test:
                value:
                  likelihood: binomial
                  arms:
                  - name: control
                    data:
                      successes: 120
                      trials: 2400
                  - name: new
                    data:
                      successes: 151
                      trials: 2380
      responses:
        '200':
          description: The answer, or an array of answers for a batch.
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/CompareAnswer'
                - type: array
                  items:
                    $ref: '#/components/schemas/CompareAnswer'
        '500':
          $ref: '#/components/responses/Refused'
        '400':
          $ref: '#/components/responses/Refused'
        '406':
          $ref: '#/components/responses/Refused'
        '408':
          $ref: '#/components/responses/Refused'
        '413':
          $ref: '#/components/responses/Refused'
        '422':
          $ref: '#/components/responses/Refused'
        '503':
          $ref: '#/components/responses/Busy'
  /prior:
    post:
      operationId: prior
      tags:
      - Inference
      summary: Find a prior from beliefs, or from past groups
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/PriorRequest'
              - type: array
                items:
                  $ref: '#/components/schemas/PriorRequest'
            examples:
              quantiles:
                value:
                  family: beta
                  quantiles:
                  - p: 0.05
                    x: 0.02
                  - p: 0.95
                    x: 0.1
              mean and sd:
                value:
                  family: gamma
                  mean: 4
                  sd: 1.5
              past groups:
                value:
                  likelihood: binomial
                  groups:
                    successes:
                    - 12
                    - 30
                    - 7
                    - 51
                    - 22
                    trials:
                    - 200
                    - 310
                    - 190
                    - 640
                    - 280
      responses:
        '200':
          description: The answer, or an array of answers for a batch.
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/PriorAnswer'
                - type: array
                  items:
                    $ref: '#/components/schemas/PriorAnswer'
        '500':
          $ref: '#/components/responses/Refused'
        '400':
          $ref: '#/components/responses/Refused'
        '406':
          $ref: '#/components/responses/Refused'
        '408':
          $ref: '#/components/responses/Refused'
        '413':
          $ref: '#/components/responses/Refused'
        '422':
          $ref: '#/components/responses/Refused'
        '503':
          $ref: '#/components/responses/Busy'
  /rank:
    post:
      operationId: rank
      tags:
      - Inference
      summary: Rank many groups by estimates shrunk toward a shared prior
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/RankRequest'
              - type: array
                items:
                  $ref: '#/components/schemas/RankRequest'
            examples:
              products:
                value:
                  likelihood: binomial
                  groups:
                    names:
                    - new
                    - proven
                    - c
                    - d
                    - e
                    - f
                    successes:
                    - 3
                    - 200
                    - 118
                    - 96
                    - 141
                    - 70
                    trials:
                    - 3
                    - 650
                    - 500
                    - 420
                    - 580
                    - 300
                  top: 3
      responses:
        '200':
          description: The answer, or an array of answers for a batch.
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/RankAnswer'
                - type: array
                  items:
                    $ref: '#/components/schemas/RankAnswer'
            application/vnd.apache.arrow.stream: {}
            text/csv:
              schema:
                type: string
        '500':
          $ref: '#/components/responses/Refused'
        '400':
          $ref: '#/components/responses/Refused'
        '406':
          $ref: '#/components/responses/Refused'
        '408':
          $ref: '#/components/responses/Refused'
        '413':
          $ref: '#/components/responses/Refused'
        '422':
          $ref: '#/components/responses/Refused'
        '503':
          $ref: '#/components/responses/Busy'
  /moments:
    post:
      operationId: moments
      tags:
      - Distributions
      summary: Moments, mode and intervals
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/MomentsRequest'
              - type: array
                items:
                  $ref: '#/components/schemas/MomentsRequest'
            examples:
              one variable:
                value:
                  distribution:
                    family: beta
                    a: 3
                    b: 7
                  level: 0.9
              joint:
                value:
                  distribution:
                    family: normal_gamma
                    m: 0
                    beta: 2
                    a: 5
                    b: 6
      responses:
        '200':
          description: The answer, or an array of answers for a batch.
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/MomentsAnswer'
                - type: array
                  items:
                    $ref: '#/components/schemas/MomentsAnswer'
        '500':
          $ref: '#/components/responses/Refused'
        '400':
          $ref: '#/components/responses/Refused'
        '406':
          $ref: '#/components/responses/Refused'
        '408':
          $ref: '#/components/responses/Refused'
        '413':
          $ref: '#/components/responses/Refused'
        '422':
          $ref: '#/components/responses/Refused'
        '503':
          $ref: '#/components/responses/Busy'
  /pdf:
    post:
      operationId: pdf
      tags:
      - Distributions
      summary: The density, or a discrete family's mass
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/PdfRequest'
              - type: array
                items:
                  $ref: '#/components/schemas/PdfRequest'
            examples:
              curve:
                value:
                  distribution:
                    family: beta
                    a: 5
                    b: 5
                  x:
                  - 0.1
                  - 0.3
                  - 0.5
              joint:
                value:
                  distribution:
                    family: normal_gamma
                    m: 0
                    beta: 2
                    a: 5
                    b: 6
                  x:
                    mu:
                    - 0
                    - 1.5
                    lambda: 2.5
      responses:
        '200':
          description: The answer, or an array of answers for a batch.
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/PdfAnswer'
                - type: array
                  items:
                    $ref: '#/components/schemas/PdfAnswer'
            application/vnd.apache.arrow.stream: {}
            text/csv:
              schema:
                type: string
        '500':
          $ref: '#/components/responses/Refused'
        '400':
          $ref: '#/components/responses/Refused'
        '406':
          $ref: '#/components/responses/Refused'
        '408':
          $ref: '#/components/responses/Refused'
        '413':
          $ref: '#/components/responses/Refused'
        '422':
          $ref: '#/components/responses/Refused'
        '503':
          $ref: '#/components/responses/Busy'
  /logpdf:
    post:
      operationId: logpdf
      tags:
      - Distributions
      summary: The logarithm of the density or mass
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/LogpdfRequest'
              - type: array
                items:
                  $ref: '#/components/schemas/LogpdfRequest'
            examples:
              curve:
                value:
                  distribution:
                    family: beta
                    a: 5
                    b: 5
                  x:
                  - 0.1
                  - 0.3
                  - 0.5
              joint:
                value:
                  distribution:
                    family: normal_gamma
                    m: 0
                    beta: 2
                    a: 5
                    b: 6
                  x:
                    mu:
                    - 0
                    - 1.5
                    lambda: 2.5
      responses:
        '200':
          description: The answer, or an array of answers for a batch.
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/LogpdfAnswer'
                - type: array
                  items:
                    $ref: '#/components/schemas/LogpdfAnswer'
            application/vnd.apache.arrow.stream: {}
            text/csv:
              schema:
                type: string
        '500':
          $ref: '#/components/responses/Refused'
        '400':
          $ref: '#/components/responses/Refused'
        '406':
          $ref: '#/components/responses/Refused'
        '408':
          $ref: '#/components/responses/Refused'
        '413':
          $ref: '#/components/responses/Refused'
        '422':
          $ref: '#/components/responses/Refused'
        '503':
          $ref: '#/components/responses/Busy'
  /cdf:
    post:
      operationId: cdf
      tags:
      - Distributions
      summary: The probability of either tail
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/CdfRequest'
              - type: array
                items:
                  $ref: '#/components/schemas/CdfRequest'
            examples:
              upper tail:
                value:
                  distribution:
                    family: poisson
                    rate: 4
                  x:
                  - 5
                  - 10
                  - 40
                  tail: upper
      responses:
        '200':
          description: The answer, or an array of answers for a batch.
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/CdfAnswer'
                - type: array
                  items:
                    $ref: '#/components/schemas/CdfAnswer'
            application/vnd.apache.arrow.stream: {}
            text/csv:
              schema:
                type: string
        '500':
          $ref: '#/components/responses/Refused'
        '400':
          $ref: '#/components/responses/Refused'
        '406':
          $ref: '#/components/responses/Refused'
        '408':
          $ref: '#/components/responses/Refused'
        '413':
          $ref: '#/components/responses/Refused'
        '422':
          $ref: '#/components/responses/Refused'
        '503':
          $ref: '#/components/responses/Busy'
  /quantile:
    post:
      operationId: quantile
      tags:
      - Distributions
      summary: The value at which a tail holds a probability
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/QuantileRequest'
              - type: array
                items:
                  $ref: '#/components/schemas/QuantileRequest'
            examples:
              interval:
                value:
                  distribution:
                    family: gamma
                    shape: 5
                    rate: 2
                  p:
                  - 0.025
                  - 0.5
                  - 0.975
      responses:
        '200':
          description: The answer, or an array of answers for a batch.
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/QuantileAnswer'
                - type: array
                  items:
                    $ref: '#/components/schemas/QuantileAnswer'
            application/vnd.apache.arrow.stream: {}
            text/csv:
              schema:
                type: string
        '500':
          $ref: '#/components/responses/Refused'
        '400':
          $ref: '#/components/responses/Refused'
        '406':
          $ref: '#/components/responses/Refused'
        '408':
          $ref: '#/components/responses/Refused'
        '413':
          $ref: '#/components/responses/Refused'
        '422':
          $ref: '#/components/responses/Refused'
        '503':
          $ref: '#/components/responses/Busy'
  /sample:
    post:
      operationId: sample
      tags:
      - Distributions
      summary: Random draws, the same for the same seed
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/SampleRequest'
              - type: array
                items:
                  $ref: '#/components/schemas/SampleRequest'
            examples:
              joint:
                value:
                  distribution:
                    family: normal_gamma
                    m: 0
                    beta: 2
                    a: 5
                    b: 6
                  n: 5
                  seed: 7
      responses:
        '200':
          description: The answer, or an array of answers for a batch.
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/SampleAnswer'
                - type: array
                  items:
                    $ref: '#/components/schemas/SampleAnswer'
            application/vnd.apache.arrow.stream: {}
            text/csv:
              schema:
                type: string
        '500':
          $ref: '#/components/responses/Refused'
        '400':
          $ref: '#/components/responses/Refused'
        '406':
          $ref: '#/components/responses/Refused'
        '408':
          $ref: '#/components/responses/Refused'
        '413':
          $ref: '#/components/responses/Refused'
        '422':
          $ref: '#/components/responses/Refused'
        '503':
          $ref: '#/components/responses/Busy'
  /grid:
    post:
      operationId: grid
      tags:
      - Distributions
      summary: The density on a grid, ready to plot
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/GridRequest'
              - type: array
                items:
                  $ref: '#/components/schemas/GridRequest'
            examples:
              contours:
                value:
                  distribution:
                    family: normal_gamma
                    m: 0
                    beta: 2
                    a: 5
                    b: 6
                  axes:
                    mu:
                      num: 5
                    lambda:
                      start: 0.1
                      stop: 2
                      num: 4
                  digits: 4
              sweep:
                value:
                  distribution:
                    family: beta
                    a: 2
                    b: 5
                  axes:
                    x:
                      num: 6
                  sweep:
                    parameter: a
                    values:
                    - 2
                    - 4
                    - 8
      responses:
        '200':
          description: The answer, or an array of answers for a batch.
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/GridAnswer'
                - type: array
                  items:
                    $ref: '#/components/schemas/GridAnswer'
            application/vnd.apache.arrow.stream: {}
            text/csv:
              schema:
                type: string
        '500':
          $ref: '#/components/responses/Refused'
        '400':
          $ref: '#/components/responses/Refused'
        '406':
          $ref: '#/components/responses/Refused'
        '408':
          $ref: '#/components/responses/Refused'
        '413':
          $ref: '#/components/responses/Refused'
        '422':
          $ref: '#/components/responses/Refused'
        '503':
          $ref: '#/components/responses/Busy'
  /families:
    get:
      operationId: families
      tags:
      - Service
      summary: The families, with their parameters, constraints and an example each
      responses:
        '200':
          description: The families, with their parameters, constraints and an example each
          content:
            application/json:
              schema:
                type: object
                required:
                - families
                additionalProperties: false
                properties:
                  families:
                    type: array
                    items:
                      type: object
                      required:
                      - name
                      - aliases
                      - kind
                      - description
                      - parameters
                      - from_beliefs
                      - example
                      additionalProperties: false
                      properties:
                        name:
                          type: string
                        aliases:
                          type: array
                          items:
                            type: string
                        kind:
                          type: string
                          enum:
                          - continuous
                          - discrete
                          - joint
                          - mixture
                        description:
                          type: string
                        parameters:
                          type: array
                          items:
                            $ref: '#/components/schemas/Parameter'
                        from_beliefs:
                          type: boolean
                          description: Whether /prior finds a member from quantiles, or from mean and sd.
                        example:
                          $ref: '#/components/schemas/DistributionInput'
  /models:
    get:
      operationId: models
      tags:
      - Service
      summary: The models, with their priors, data and an example each
      responses:
        '200':
          description: The models, with their priors, data and an example each
          content:
            application/json:
              schema:
                type: object
                required:
                - models
                additionalProperties: false
                properties:
                  models:
                    type: array
                    items:
                      type: object
                      required:
                      - likelihood
                      - aliases
                      - description
                      - known
                      - prior
                      - quantity
                      - quantities
                      - reference_prior
                      - values
                      - summary
                      - predict
                      - groups
                      - example
                      additionalProperties: false
                      properties:
                        likelihood:
                          type: string
                        aliases:
                          type: array
                          items:
                            type: string
                        description:
                          type: string
                        known:
                          type: array
                          items:
                            $ref: '#/components/schemas/Parameter'
                          description: The likelihood's known parameters; with any, likelihood is an object.
                        prior:
                          type: string
                          description: The conjugate family.
                        quantity:
                          type: string
                          description: What the posterior is about.
                        quantities:
                          type: array
                          items:
                            type: string
                          description: What /compare can compare, the default first.
                        reference_prior:
                          anyOf:
                          - type: string
                          - type: 'null'
                          description: The prior used when none is given.
                        values:
                          type: string
                          enum:
                          - binary
                          - counts
                          - numbers
                          - labels
                          description: What a data array holds.
                        summary:
                          type: array
                          items:
                            $ref: '#/components/schemas/Parameter'
                          description: The fields of a data summary, if one is taken.
                        predict:
                          type: array
                          items:
                            $ref: '#/components/schemas/Parameter'
                          description: The fields of predict.
                        groups:
                          type: boolean
                          description: Whether /prior and /rank take groups of it.
                        example:
                          $ref: '#/components/schemas/PosteriorRequest'
  /healthz:
    get:
      operationId: healthz
      tags:
      - Service
      summary: Whether the service is up
      responses:
        '200':
          description: Whether the service is up
          content:
            application/json:
              schema:
                type: object
                required:
                - status
                additionalProperties: false
                properties:
                  status:
                    type: string
                    enum:
                    - ok
  /openapi.json:
    get:
      operationId: openapi_json
      tags:
      - Service
      summary: This description, as JSON
      responses:
        '200':
          description: This description, as JSON
          content:
            application/json:
              schema: {}
  /openapi.yaml:
    get:
      operationId: openapi_yaml
      tags:
      - Service
      summary: This description, as YAML
      responses:
        '200':
          description: This description, as YAML
          content:
            application/yaml:
              schema: {}
  /metrics:
    get:
      operationId: metrics
      tags:
      - Service
      summary: Prometheus metrics
      responses:
        '200':
          description: Prometheus metrics
          content:
            application/openmetrics-text:
              schema:
                type: string
components:
  responses:
    Refused:
      description: The request cannot be answered as it is.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Busy:
      description: Overloaded, or past the deadline.
      headers:
        Retry-After:
          description: Seconds to wait.
          schema:
            type: integer
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
  schemas:
    Real:
      anyOf:
      - type: number
      - type: string
        enum:
        - Infinity
        - -Infinity
    Summary:
      anyOf:
      - $ref: '#/components/schemas/ScalarSummary'
      - $ref: '#/components/schemas/JointSummary'
    ScalarSummary:
      type: object
      required:
      - mean
      - variance
      - sd
      - skewness
      - excess_kurtosis
      - median
      - mode
      - support
      - level
      - interval
      additionalProperties: false
      properties:
        mean:
          anyOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
          description: A moment is infinite where it diverges one way, and null where it is undefined.
        variance:
          anyOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
        sd:
          anyOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
        skewness:
          anyOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
        excess_kurtosis:
          anyOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
        median:
          $ref: '#/components/schemas/Real'
        mode:
          anyOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
          description: Null where there is no single one.
        support:
          type: array
          items:
            $ref: '#/components/schemas/Real'
          minItems: 2
          maxItems: 2
        level:
          $ref: '#/components/schemas/Real'
        interval:
          type: array
          items:
            $ref: '#/components/schemas/Real'
          minItems: 2
          maxItems: 2
          description: Equal-tailed.
        hdi:
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/Real'
            minItems: 2
            maxItems: 2
          - type: 'null'
          description: The highest-density interval of a continuous family; null where that region is not one interval.
        entropy:
          anyOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
          description: In nats, of a continuous family.
        log_normalizer:
          $ref: '#/components/schemas/Real'
          description: Of a beta or a gamma.
    JointSummary:
      type: object
      required:
      - mean
      - variance
      - mode
      - marginals
      additionalProperties: false
      properties:
        mean:
          type: object
          additionalProperties:
            anyOf:
            - $ref: '#/components/schemas/Real'
            - type: 'null'
        variance:
          type: object
          additionalProperties:
            anyOf:
            - $ref: '#/components/schemas/Real'
            - type: 'null'
          description: Of the marginals.
        mode:
          type: object
          additionalProperties:
            anyOf:
            - $ref: '#/components/schemas/Real'
            - type: 'null'
          description: The joint mode.
        entropy:
          $ref: '#/components/schemas/Real'
        marginals:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/Described'
        mu_given_mean_lambda:
          $ref: '#/components/schemas/Described'
          description: The normal of mu when lambda is at its mean.
        sigma:
          type: object
          required:
          - mean
          - at_mean_lambda
          - median
          - interval
          additionalProperties: false
          properties:
            mean:
              $ref: '#/components/schemas/Real'
            at_mean_lambda:
              $ref: '#/components/schemas/Real'
            median:
              $ref: '#/components/schemas/Real'
            interval:
              type: array
              items:
                $ref: '#/components/schemas/Real'
              minItems: 2
              maxItems: 2
          description: The data's standard deviation, 1/√lambda.
    Described:
      type: object
      required:
      - distribution
      - summary
      additionalProperties: false
      properties:
        distribution:
          $ref: '#/components/schemas/Distribution'
        summary:
          $ref: '#/components/schemas/Summary'
    Warning:
      type: object
      required:
      - code
      - detail
      additionalProperties: false
      properties:
        code:
          type: string
          enum:
          - overdispersion
          - prior_data_conflict
          - poor_fit
          - no_data
        detail:
          type: string
        arm:
          type: string
          description: In /compare, the arm's name.
    Parameter:
      type: object
      required:
      - name
      - description
      - type
      - alternatives
      additionalProperties: false
      properties:
        name:
          type: string
        description:
          type: string
        type:
          type: string
          enum:
          - number
          - numbers
          - labels
          - distributions
          description: One number, or an array of numbers, strings or distributions.
        constraint:
          type: string
          description: The rule for each number, in words.
        integer:
          type: boolean
        minimum:
          type: number
          description: The least allowed number, if there is one.
        maximum:
          type: number
          description: The greatest.
        default:
          type: number
        alternatives:
          type: array
          items:
            $ref: '#/components/schemas/Parameter'
          description: Other ways to give it; use exactly one.
    Distribution:
      anyOf:
      - $ref: '#/components/schemas/NormalGamma'
      - $ref: '#/components/schemas/Normal'
      - $ref: '#/components/schemas/Gamma'
      - $ref: '#/components/schemas/Beta'
      - $ref: '#/components/schemas/StudentT'
      - $ref: '#/components/schemas/Binomial'
      - $ref: '#/components/schemas/Poisson'
      - $ref: '#/components/schemas/BetaBinomial'
      - $ref: '#/components/schemas/NegativeBinomial'
      - $ref: '#/components/schemas/Exponential'
      - $ref: '#/components/schemas/InverseGamma'
      - $ref: '#/components/schemas/Lognormal'
      - $ref: '#/components/schemas/LogStudentT'
      - $ref: '#/components/schemas/Weibull'
      - $ref: '#/components/schemas/BetaPrime'
      - $ref: '#/components/schemas/Uniform'
      - $ref: '#/components/schemas/Pareto'
      - $ref: '#/components/schemas/BetaNegativeBinomial'
      - $ref: '#/components/schemas/NormalInverseGamma'
      - $ref: '#/components/schemas/Dirichlet'
      - $ref: '#/components/schemas/DirichletMultinomial'
      - $ref: '#/components/schemas/Mixture'
      description: In canonical form. Any route takes it back unchanged.
    NormalGamma:
      type: object
      required:
      - family
      - m
      - beta
      - a
      - b
      additionalProperties: false
      properties:
        family:
          type: string
          const: normal_gamma
        m:
          type: number
          description: the centre of mu
        beta:
          type: number
          exclusiveMinimum: 0
          description: how many values m is worth
        a:
          type: number
          exclusiveMinimum: 0
          description: 'the precision''s shape: half the number of values behind it'
        b:
          type: number
          exclusiveMinimum: 0
          description: 'the precision''s rate: half their sum of squares'
      description: 'A normal''s mean mu and precision lambda: N(mu | m, 1/(beta·lambda)) · Gamma(lambda | shape a, rate b). m is mu''s centre (mu0 elsewhere), beta its weight (kappa, lambda or nu elsewhere), a the shape (alpha elsewhere) and b the rate (often beta elsewhere).'
    Normal:
      type: object
      required:
      - family
      - mean
      - sd
      additionalProperties: false
      properties:
        family:
          type: string
          const: normal
        mean:
          type: number
          description: the centre
        sd:
          type: number
          exclusiveMinimum: 0
          description: the standard deviation
      description: The bell curve around mean. Give its spread as one of sd, variance or precision.
    Gamma:
      type: object
      required:
      - family
      - shape
      - rate
      additionalProperties: false
      properties:
        family:
          type: string
          const: gamma
        shape:
          type: number
          exclusiveMinimum: 0
          description: as a prior, the number of events seen
        rate:
          type: number
          exclusiveMinimum: 0
          description: the inverse of the scale
      description: Density ∝ x^(shape−1)·exp(−rate·x), for a positive quantity such as a rate or a precision. Give shape, and rate or scale = 1/rate; books use beta for either, so that name is not taken.
    Beta:
      type: object
      required:
      - family
      - a
      - b
      additionalProperties: false
      properties:
        family:
          type: string
          const: beta
        a:
          type: number
          exclusiveMinimum: 0
          description: the weight of successes
        b:
          type: number
          exclusiveMinimum: 0
          description: the weight of failures
      description: Density ∝ x^(a−1)·(1−x)^(b−1), for a probability.
    StudentT:
      type: object
      required:
      - family
      - df
      - loc
      - scale
      additionalProperties: false
      properties:
        family:
          type: string
          const: student_t
        df:
          type: number
          exclusiveMinimum: 0
          description: the degrees of freedom
        loc:
          type: number
          description: the centre
        scale:
          type: number
          exclusiveMinimum: 0
          description: the stretch
      description: 'A bell curve with power tails: loc + scale·T, where T has df degrees of freedom. scale is not the standard deviation.'
    Binomial:
      type: object
      required:
      - family
      - n
      - p
      additionalProperties: false
      properties:
        family:
          type: string
          const: binomial
        n:
          type: integer
          minimum: 0
          maximum: 9007199254740992
          description: the number of trials
        p:
          type: number
          minimum: 0
          maximum: 1
          description: the chance of success
      description: The number of successes in n trials, each with chance p.
    Poisson:
      type: object
      required:
      - family
      - rate
      additionalProperties: false
      properties:
        family:
          type: string
          const: poisson
        rate:
          type: number
          minimum: 0
          description: the mean count
      description: The number of events when rate of them are expected.
    BetaBinomial:
      type: object
      required:
      - family
      - n
      - a
      - b
      additionalProperties: false
      properties:
        family:
          type: string
          const: beta_binomial
        n:
          type: integer
          minimum: 0
          maximum: 9007199254740992
          description: the number of trials
        a:
          type: number
          exclusiveMinimum: 0
          description: the weight of successes
        b:
          type: number
          exclusiveMinimum: 0
          description: the weight of failures
      description: The number of successes in n trials that share one chance, drawn from Beta(a, b).
    NegativeBinomial:
      type: object
      required:
      - family
      - r
      - mean
      additionalProperties: false
      properties:
        family:
          type: string
          const: negative_binomial
        r:
          type: number
          exclusiveMinimum: 0
          description: the number of successes waited for, which need not be whole
        mean:
          type: number
          minimum: 0
          description: the mean count
      description: The number of failures before the r-th success, or a Poisson count with a gamma rate. Give r, and mean or the chance of success p, where mean = r(1−p)/p.
    Exponential:
      type: object
      required:
      - family
      - rate
      additionalProperties: false
      properties:
        family:
          type: string
          const: exponential
        rate:
          type: number
          exclusiveMinimum: 0
          description: the inverse of the scale
      description: 'Density rate·exp(−rate·x): the wait for an event that comes at a constant rate. Give rate, or scale = 1/rate, the mean.'
    InverseGamma:
      type: object
      required:
      - family
      - shape
      - scale
      additionalProperties: false
      properties:
        family:
          type: string
          const: inverse_gamma
        shape:
          type: number
          exclusiveMinimum: 0
          description: as a prior, half the number of values seen
        scale:
          type: number
          exclusiveMinimum: 0
          description: as a prior, half their sum of squares
      description: 'Density ∝ x^(−shape−1)·exp(−scale/x): the reciprocal of a gamma variable whose rate is scale. The prior of a variance.'
    Lognormal:
      type: object
      required:
      - family
      - meanlog
      - sdlog
      additionalProperties: false
      properties:
        family:
          type: string
          const: lognormal
        meanlog:
          type: number
          description: the mean of the logarithm
        sdlog:
          type: number
          exclusiveMinimum: 0
          description: the standard deviation of the logarithm
      description: A positive quantity whose logarithm is normal. meanlog and sdlog describe the logarithm.
    LogStudentT:
      type: object
      required:
      - family
      - df
      - loc
      - scale
      additionalProperties: false
      properties:
        family:
          type: string
          const: log_student_t
        df:
          type: number
          exclusiveMinimum: 0
          description: the degrees of freedom
        loc:
          type: number
          description: the centre
        scale:
          type: number
          exclusiveMinimum: 0
          description: the stretch
      description: A positive quantity whose logarithm is Student-t; df, loc and scale describe the logarithm. It has a pole at 0 and an infinite mean.
    Weibull:
      type: object
      required:
      - family
      - shape
      - scale
      additionalProperties: false
      properties:
        family:
          type: string
          const: weibull
        shape:
          type: number
          exclusiveMinimum: 0
          description: the power of time in the cumulative hazard
        scale:
          type: number
          exclusiveMinimum: 0
          description: the age by which 63% have failed
      description: 'P(X > x) = exp(−(x/scale)^shape): a lifetime whose hazard rises if shape > 1 and falls if shape < 1.'
    BetaPrime:
      type: object
      required:
      - family
      - a
      - b
      - scale
      - power
      additionalProperties: false
      properties:
        family:
          type: string
          const: beta_prime
        a:
          type: number
          exclusiveMinimum: 0
          description: the shape near 0
        b:
          type: number
          exclusiveMinimum: 0
          description: the shape of the tail
        scale:
          type: number
          exclusiveMinimum: 0
          description: the stretch
        power:
          type: number
          exclusiveMinimum: 0
          description: the power of x/scale
      description: (x/scale)^power has density ∝ y^(a−1)·(1+y)^(−a−b). It predicts lifetimes, and covers the Lomax (a = 1) and Burr distributions.
    Uniform:
      type: object
      required:
      - family
      - lower
      - upper
      additionalProperties: false
      properties:
        family:
          type: string
          const: uniform
        lower:
          type: number
          description: the least possible value
        upper:
          type: number
          description: the greatest possible value, above lower
      description: A flat density from lower to upper.
    Pareto:
      type: object
      required:
      - family
      - shape
      - minimum
      additionalProperties: false
      properties:
        family:
          type: string
          const: pareto
        shape:
          type: number
          exclusiveMinimum: 0
          description: as a prior, the number of values seen
        minimum:
          type: number
          exclusiveMinimum: 0
          description: the least possible value
      description: P(X > x) = (minimum/x)^shape from minimum on. The prior of a uniform's upper end.
    BetaNegativeBinomial:
      type: object
      required:
      - family
      - r
      - a
      - b
      additionalProperties: false
      properties:
        family:
          type: string
          const: beta_negative_binomial
        r:
          type: number
          exclusiveMinimum: 0
          description: the number of successes waited for, which need not be whole
        a:
          type: number
          exclusiveMinimum: 0
          description: the weight of successes
        b:
          type: number
          exclusiveMinimum: 0
          description: the weight of failures
      description: The number of failures before the r-th success, when the chance of success is drawn from Beta(a, b). Its tail falls as k^−a.
    NormalInverseGamma:
      type: object
      required:
      - family
      - m
      - beta
      - a
      - b
      additionalProperties: false
      properties:
        family:
          type: string
          const: normal_inverse_gamma
        m:
          type: number
          description: the centre of mu
        beta:
          type: number
          exclusiveMinimum: 0
          description: how many values m is worth
        a:
          type: number
          exclusiveMinimum: 0
          description: 'the precision''s shape: half the number of values behind it'
        b:
          type: number
          exclusiveMinimum: 0
          description: 'the precision''s rate: half their sum of squares'
      description: 'A normal''s mean mu and variance: N(mu | m, variance/beta) · InverseGamma(variance | shape a, scale b). The four parameters are those of normal_gamma.'
    Dirichlet:
      type: object
      required:
      - family
      - alpha
      - labels
      additionalProperties: false
      properties:
        family:
          type: string
          const: dirichlet
        alpha:
          type: array
          items:
            type: number
            exclusiveMinimum: 0
          description: each category's weight
        labels:
          type: array
          items:
            type: string
          description: the categories' names; "0", "1", … if left out
      description: Density ∝ Π x_i^(alpha_i−1), for the shares of some categories, which sum to 1. Each label names a variable.
    DirichletMultinomial:
      type: object
      required:
      - family
      - n
      - alpha
      - labels
      additionalProperties: false
      properties:
        family:
          type: string
          const: dirichlet_multinomial
        n:
          type: integer
          minimum: 0
          maximum: 9007199254740992
          description: the number of trials
        alpha:
          type: array
          items:
            type: number
            exclusiveMinimum: 0
          description: each category's weight
        labels:
          type: array
          items:
            type: string
          description: the categories' names; "0", "1", … if left out
      description: How n draws fall into categories whose shares are Dirichlet(alpha). Each label names a variable.
    Mixture:
      type: object
      required:
      - family
      - weights
      - components
      additionalProperties: false
      properties:
        family:
          type: string
          const: mixture
        weights:
          type: array
          items:
            type: number
            minimum: 0
          description: each component's weight; they are scaled to sum to 1
        components:
          type: array
          items:
            $ref: '#/components/schemas/Distribution'
          description: the distributions; nested mixtures are flattened
      description: 'A weighted average of distributions of one kind. As a prior it says: one of these, with these odds.'
    DistributionInput:
      anyOf:
      - $ref: '#/components/schemas/NormalGammaInput'
      - $ref: '#/components/schemas/NormalInput'
      - $ref: '#/components/schemas/GammaInput'
      - $ref: '#/components/schemas/BetaInput'
      - $ref: '#/components/schemas/StudentTInput'
      - $ref: '#/components/schemas/BinomialInput'
      - $ref: '#/components/schemas/PoissonInput'
      - $ref: '#/components/schemas/BetaBinomialInput'
      - $ref: '#/components/schemas/NegativeBinomialInput'
      - $ref: '#/components/schemas/ExponentialInput'
      - $ref: '#/components/schemas/InverseGammaInput'
      - $ref: '#/components/schemas/LognormalInput'
      - $ref: '#/components/schemas/LogStudentTInput'
      - $ref: '#/components/schemas/WeibullInput'
      - $ref: '#/components/schemas/BetaPrimeInput'
      - $ref: '#/components/schemas/UniformInput'
      - $ref: '#/components/schemas/ParetoInput'
      - $ref: '#/components/schemas/BetaNegativeBinomialInput'
      - $ref: '#/components/schemas/NormalInverseGammaInput'
      - $ref: '#/components/schemas/DirichletInput'
      - $ref: '#/components/schemas/DirichletMultinomialInput'
      - $ref: '#/components/schemas/MixtureInput'
      description: With any one spelling of each parameter.
    NormalGammaInput:
      type: object
      required:
      - family
      - m
      - beta
      - a
      - b
      additionalProperties: false
      properties:
        family:
          type: string
          const: normal_gamma
        m:
          type: number
          description: the centre of mu
        beta:
          type: number
          exclusiveMinimum: 0
          description: how many values m is worth
        a:
          type: number
          exclusiveMinimum: 0
          description: 'the precision''s shape: half the number of values behind it'
        b:
          type: number
          exclusiveMinimum: 0
          description: 'the precision''s rate: half their sum of squares'
      description: 'A normal''s mean mu and precision lambda: N(mu | m, 1/(beta·lambda)) · Gamma(lambda | shape a, rate b). m is mu''s centre (mu0 elsewhere), beta its weight (kappa, lambda or nu elsewhere), a the shape (alpha elsewhere) and b the rate (often beta elsewhere).'
    NormalInput:
      type: object
      required:
      - family
      - mean
      additionalProperties: false
      properties:
        family:
          type: string
          const: normal
        mean:
          type: number
          description: the centre
        sd:
          anyOf:
          - type: number
            exclusiveMinimum: 0
          - type: 'null'
          description: the standard deviation
        variance:
          anyOf:
          - type: number
            exclusiveMinimum: 0
          - type: 'null'
          description: sd²
        precision:
          anyOf:
          - type: number
            exclusiveMinimum: 0
          - type: 'null'
          description: 1/sd²
      description: The bell curve around mean. Give its spread as one of sd, variance or precision.
    GammaInput:
      type: object
      required:
      - family
      - shape
      additionalProperties: false
      properties:
        family:
          type: string
          const: gamma
        shape:
          type: number
          exclusiveMinimum: 0
          description: as a prior, the number of events seen
        rate:
          anyOf:
          - type: number
            exclusiveMinimum: 0
          - type: 'null'
          description: the inverse of the scale
        scale:
          anyOf:
          - type: number
            exclusiveMinimum: 0
          - type: 'null'
          description: 1/rate
      description: Density ∝ x^(shape−1)·exp(−rate·x), for a positive quantity such as a rate or a precision. Give shape, and rate or scale = 1/rate; books use beta for either, so that name is not taken.
    BetaInput:
      type: object
      required:
      - family
      additionalProperties: false
      properties:
        family:
          type: string
          const: beta
        a:
          anyOf:
          - type: number
            exclusiveMinimum: 0
          - type: 'null'
          description: the weight of successes
        alpha:
          anyOf:
          - type: number
            exclusiveMinimum: 0
          - type: 'null'
          description: a
        b:
          anyOf:
          - type: number
            exclusiveMinimum: 0
          - type: 'null'
          description: the weight of failures
        beta:
          anyOf:
          - type: number
            exclusiveMinimum: 0
          - type: 'null'
          description: b
      description: Density ∝ x^(a−1)·(1−x)^(b−1), for a probability.
    StudentTInput:
      type: object
      required:
      - family
      - df
      additionalProperties: false
      properties:
        family:
          type: string
          const: student_t
        df:
          type: number
          exclusiveMinimum: 0
          description: the degrees of freedom
        loc:
          anyOf:
          - type: number
          - type: 'null'
          description: the centre; default 0
        scale:
          anyOf:
          - type: number
            exclusiveMinimum: 0
          - type: 'null'
          description: the stretch; default 1
      description: 'A bell curve with power tails: loc + scale·T, where T has df degrees of freedom. scale is not the standard deviation.'
    BinomialInput:
      type: object
      required:
      - family
      - n
      - p
      additionalProperties: false
      properties:
        family:
          type: string
          const: binomial
        n:
          type: integer
          minimum: 0
          maximum: 9007199254740992
          description: the number of trials
        p:
          type: number
          minimum: 0
          maximum: 1
          description: the chance of success
      description: The number of successes in n trials, each with chance p.
    PoissonInput:
      type: object
      required:
      - family
      - rate
      additionalProperties: false
      properties:
        family:
          type: string
          const: poisson
        rate:
          type: number
          minimum: 0
          description: the mean count
      description: The number of events when rate of them are expected.
    BetaBinomialInput:
      type: object
      required:
      - family
      - n
      additionalProperties: false
      properties:
        family:
          type: string
          const: beta_binomial
        n:
          type: integer
          minimum: 0
          maximum: 9007199254740992
          description: the number of trials
        a:
          anyOf:
          - type: number
            exclusiveMinimum: 0
          - type: 'null'
          description: the weight of successes
        alpha:
          anyOf:
          - type: number
            exclusiveMinimum: 0
          - type: 'null'
          description: a
        b:
          anyOf:
          - type: number
            exclusiveMinimum: 0
          - type: 'null'
          description: the weight of failures
        beta:
          anyOf:
          - type: number
            exclusiveMinimum: 0
          - type: 'null'
          description: b
      description: The number of successes in n trials that share one chance, drawn from Beta(a, b).
    NegativeBinomialInput:
      type: object
      required:
      - family
      - r
      additionalProperties: false
      properties:
        family:
          type: string
          const: negative_binomial
        r:
          type: number
          exclusiveMinimum: 0
          description: the number of successes waited for, which need not be whole
        mean:
          anyOf:
          - type: number
            minimum: 0
          - type: 'null'
          description: the mean count
        p:
          anyOf:
          - type: number
            exclusiveMinimum: 0
            maximum: 1
          - type: 'null'
          description: 'the chance of success: mean = r(1−p)/p'
      description: The number of failures before the r-th success, or a Poisson count with a gamma rate. Give r, and mean or the chance of success p, where mean = r(1−p)/p.
    ExponentialInput:
      type: object
      required:
      - family
      additionalProperties: false
      properties:
        family:
          type: string
          const: exponential
        rate:
          anyOf:
          - type: number
            exclusiveMinimum: 0
          - type: 'null'
          description: the inverse of the scale
        scale:
          anyOf:
          - type: number
            exclusiveMinimum: 0
          - type: 'null'
          description: 1/rate
      description: 'Density rate·exp(−rate·x): the wait for an event that comes at a constant rate. Give rate, or scale = 1/rate, the mean.'
    InverseGammaInput:
      type: object
      required:
      - family
      - shape
      - scale
      additionalProperties: false
      properties:
        family:
          type: string
          const: inverse_gamma
        shape:
          type: number
          exclusiveMinimum: 0
          description: as a prior, half the number of values seen
        scale:
          type: number
          exclusiveMinimum: 0
          description: as a prior, half their sum of squares
      description: 'Density ∝ x^(−shape−1)·exp(−scale/x): the reciprocal of a gamma variable whose rate is scale. The prior of a variance.'
    LognormalInput:
      type: object
      required:
      - family
      - meanlog
      - sdlog
      additionalProperties: false
      properties:
        family:
          type: string
          const: lognormal
        meanlog:
          type: number
          description: the mean of the logarithm
        sdlog:
          type: number
          exclusiveMinimum: 0
          description: the standard deviation of the logarithm
      description: A positive quantity whose logarithm is normal. meanlog and sdlog describe the logarithm.
    LogStudentTInput:
      type: object
      required:
      - family
      - df
      additionalProperties: false
      properties:
        family:
          type: string
          const: log_student_t
        df:
          type: number
          exclusiveMinimum: 0
          description: the degrees of freedom
        loc:
          anyOf:
          - type: number
          - type: 'null'
          description: the centre; default 0
        scale:
          anyOf:
          - type: number
            exclusiveMinimum: 0
          - type: 'null'
          description: the stretch; default 1
      description: A positive quantity whose logarithm is Student-t; df, loc and scale describe the logarithm. It has a pole at 0 and an infinite mean.
    WeibullInput:
      type: object
      required:
      - family
      - shape
      - scale
      additionalProperties: false
      properties:
        family:
          type: string
          const: weibull
        shape:
          type: number
          exclusiveMinimum: 0
          description: the power of time in the cumulative hazard
        scale:
          type: number
          exclusiveMinimum: 0
          description: the age by which 63% have failed
      description: 'P(X > x) = exp(−(x/scale)^shape): a lifetime whose hazard rises if shape > 1 and falls if shape < 1.'
    BetaPrimeInput:
      type: object
      required:
      - family
      - a
      - b
      additionalProperties: false
      properties:
        family:
          type: string
          const: beta_prime
        a:
          type: number
          exclusiveMinimum: 0
          description: the shape near 0
        b:
          type: number
          exclusiveMinimum: 0
          description: the shape of the tail
        scale:
          anyOf:
          - type: number
            exclusiveMinimum: 0
          - type: 'null'
          description: the stretch; default 1
        power:
          anyOf:
          - type: number
            exclusiveMinimum: 0
          - type: 'null'
          description: the power of x/scale; default 1
      description: (x/scale)^power has density ∝ y^(a−1)·(1+y)^(−a−b). It predicts lifetimes, and covers the Lomax (a = 1) and Burr distributions.
    UniformInput:
      type: object
      required:
      - family
      - lower
      - upper
      additionalProperties: false
      properties:
        family:
          type: string
          const: uniform
        lower:
          type: number
          description: the least possible value
        upper:
          type: number
          description: the greatest possible value, above lower
      description: A flat density from lower to upper.
    ParetoInput:
      type: object
      required:
      - family
      - shape
      - minimum
      additionalProperties: false
      properties:
        family:
          type: string
          const: pareto
        shape:
          type: number
          exclusiveMinimum: 0
          description: as a prior, the number of values seen
        minimum:
          type: number
          exclusiveMinimum: 0
          description: the least possible value
      description: P(X > x) = (minimum/x)^shape from minimum on. The prior of a uniform's upper end.
    BetaNegativeBinomialInput:
      type: object
      required:
      - family
      - r
      additionalProperties: false
      properties:
        family:
          type: string
          const: beta_negative_binomial
        r:
          type: number
          exclusiveMinimum: 0
          description: the number of successes waited for, which need not be whole
        a:
          anyOf:
          - type: number
            exclusiveMinimum: 0
          - type: 'null'
          description: the weight of successes
        alpha:
          anyOf:
          - type: number
            exclusiveMinimum: 0
          - type: 'null'
          description: a
        b:
          anyOf:
          - type: number
            exclusiveMinimum: 0
          - type: 'null'
          description: the weight of failures
        beta:
          anyOf:
          - type: number
            exclusiveMinimum: 0
          - type: 'null'
          description: b
      description: The number of failures before the r-th success, when the chance of success is drawn from Beta(a, b). Its tail falls as k^−a.
    NormalInverseGammaInput:
      type: object
      required:
      - family
      - m
      - beta
      - a
      - b
      additionalProperties: false
      properties:
        family:
          type: string
          const: normal_inverse_gamma
        m:
          type: number
          description: the centre of mu
        beta:
          type: number
          exclusiveMinimum: 0
          description: how many values m is worth
        a:
          type: number
          exclusiveMinimum: 0
          description: 'the precision''s shape: half the number of values behind it'
        b:
          type: number
          exclusiveMinimum: 0
          description: 'the precision''s rate: half their sum of squares'
      description: 'A normal''s mean mu and variance: N(mu | m, variance/beta) · InverseGamma(variance | shape a, scale b). The four parameters are those of normal_gamma.'
    DirichletInput:
      type: object
      required:
      - family
      - alpha
      additionalProperties: false
      properties:
        family:
          type: string
          const: dirichlet
        alpha:
          type: array
          items:
            type: number
            exclusiveMinimum: 0
          description: each category's weight
        labels:
          anyOf:
          - type: array
            items:
              type: string
          - type: 'null'
          description: the categories' names; "0", "1", … if left out
      description: Density ∝ Π x_i^(alpha_i−1), for the shares of some categories, which sum to 1. Each label names a variable.
    DirichletMultinomialInput:
      type: object
      required:
      - family
      - n
      - alpha
      additionalProperties: false
      properties:
        family:
          type: string
          const: dirichlet_multinomial
        n:
          type: integer
          minimum: 0
          maximum: 9007199254740992
          description: the number of trials
        alpha:
          type: array
          items:
            type: number
            exclusiveMinimum: 0
          description: each category's weight
        labels:
          anyOf:
          - type: array
            items:
              type: string
          - type: 'null'
          description: the categories' names; "0", "1", … if left out
      description: How n draws fall into categories whose shares are Dirichlet(alpha). Each label names a variable.
    MixtureInput:
      type: object
      required:
      - family
      - weights
      - components
      additionalProperties: false
      properties:
        family:
          type: string
          const: mixture
        weights:
          type: array
          items:
            type: number
            minimum: 0
          description: each component's weight; they are scaled to sum to 1
        components:
          type: array
          items:
            $ref: '#/components/schemas/DistributionInput'
          description: the distributions; nested mixtures are flattened
      description: 'A weighted average of distributions of one kind. As a prior it says: one of these, with these odds.'
    Likelihood:
      anyOf:
      - type: string
        enum:
        - binomial
        - bernoulli
      - type: string
        enum:
        - poisson
      - type: string
        enum:
        - normal
      - type: object
        required:
        - family
        additionalProperties: false
        properties:
          family:
            type: string
            enum:
            - normal
          sd:
            anyOf:
            - type: number
              exclusiveMinimum: 0
            - type: 'null'
            description: the standard deviation
          variance:
            anyOf:
            - type: number
              exclusiveMinimum: 0
            - type: 'null'
            description: sd²
          precision:
            anyOf:
            - type: number
              exclusiveMinimum: 0
            - type: 'null'
            description: 1/sd²
      - type: object
        required:
        - family
        - mean
        additionalProperties: false
        properties:
          family:
            type: string
            enum:
            - normal
          mean:
            type: number
            description: the known mean
      - type: string
        enum:
        - lognormal
      - type: string
        enum:
        - exponential
      - type: object
        required:
        - family
        - shape
        additionalProperties: false
        properties:
          family:
            type: string
            enum:
            - gamma
          shape:
            type: number
            exclusiveMinimum: 0
            description: the data's known shape
      - type: object
        required:
        - family
        - shape
        additionalProperties: false
        properties:
          family:
            type: string
            enum:
            - weibull
          shape:
            type: number
            exclusiveMinimum: 0
            description: the data's known shape
      - type: string
        enum:
        - geometric
      - type: object
        required:
        - family
        - r
        additionalProperties: false
        properties:
          family:
            type: string
            enum:
            - negative_binomial
          r:
            type: number
            exclusiveMinimum: 0
            description: the number of successes waited for, which need not be whole
      - type: string
        enum:
        - uniform
      - type: string
        enum:
        - categorical
        - multinomial
    Data:
      anyOf:
      - type: array
        items:
          anyOf:
          - type: integer
            minimum: 0
            maximum: 1
          - type: boolean
      - type: object
        required:
        - successes
        - trials
        additionalProperties: false
        properties:
          successes:
            type: array
            items:
              type: integer
              minimum: 0
              maximum: 9007199254740992
            description: the successes, in all or in each batch
          trials:
            type: array
            items:
              type: integer
              minimum: 0
              maximum: 9007199254740992
            description: the trials, likewise
      - type: object
        required:
        - successes
        - trials
        additionalProperties: false
        properties:
          successes:
            type: integer
            minimum: 0
            maximum: 9007199254740992
            description: the successes, in all or in each batch
          trials:
            type: integer
            minimum: 0
            maximum: 9007199254740992
            description: the trials, likewise
      - type: array
        items:
          type: integer
          minimum: 0
          maximum: 9007199254740992
      - type: object
        required:
        - counts
        additionalProperties: false
        properties:
          counts:
            type: array
            items:
              type: integer
              minimum: 0
              maximum: 9007199254740992
            description: the events, in all or in each period
          exposure:
            anyOf:
            - type: array
              items:
                type: number
                minimum: 0
            - type: 'null'
            description: the time or size watched, likewise; default 1
      - type: object
        required:
        - counts
        additionalProperties: false
        properties:
          counts:
            type: integer
            minimum: 0
            maximum: 9007199254740992
            description: the events, in all or in each period
          exposure:
            anyOf:
            - type: number
              minimum: 0
            - type: 'null'
            description: the time or size watched, likewise; default 1
      - type: array
        items:
          type: number
      - type: object
        required:
        - n
        - mean
        additionalProperties: false
        properties:
          n:
            type: integer
            minimum: 0
            maximum: 9007199254740992
            description: the number of values
          mean:
            type: number
            description: their mean
          sd:
            anyOf:
            - type: number
              minimum: 0
            - type: 'null'
            description: their standard deviation, with n − 1
          variance:
            anyOf:
            - type: number
              minimum: 0
            - type: 'null'
            description: sd², with n − 1
      - type: object
        required:
        - n
        - sum
        - sum_of_squares
        additionalProperties: false
        properties:
          n:
            type: integer
            minimum: 0
            maximum: 9007199254740992
            description: the number of values
          sum:
            type: number
            description: their sum
          sum_of_squares:
            type: number
            minimum: 0
            description: the sum of their squares
      - type: array
        items:
          type: number
          exclusiveMinimum: 0
      - type: array
        items:
          type: number
          minimum: 0
      - type: object
        required:
        - events
        - exposure
        additionalProperties: false
        properties:
          events:
            type: array
            items:
              type: integer
              minimum: 0
              maximum: 9007199254740992
            description: the lifetimes that ended, in all or for each unit
          exposure:
            type: array
            items:
              type: number
              minimum: 0
            description: the time watched, likewise, with that of units still running
      - type: object
        required:
        - events
        - exposure
        additionalProperties: false
        properties:
          events:
            type: integer
            minimum: 0
            maximum: 9007199254740992
            description: the lifetimes that ended, in all or for each unit
          exposure:
            type: number
            minimum: 0
            description: the time watched, likewise, with that of units still running
      - type: array
        items:
          type: string
      - type: object
        required:
        - counts
        additionalProperties: false
        properties:
          counts:
            type: array
            items:
              type: integer
              minimum: 0
              maximum: 9007199254740992
            description: one count a category, in the prior's order
      description: An array of values, or a summary; /models says which each model takes.
    Predict:
      anyOf:
      - type: object
        required: []
        additionalProperties: false
        properties:
          trials:
            anyOf:
            - type: integer
              minimum: 0
              maximum: 9007199254740992
            - type: 'null'
            description: the number of new trials; default 1
      - type: object
        required: []
        additionalProperties: false
        properties:
          exposure:
            anyOf:
            - type: number
              minimum: 0
            - type: 'null'
            description: the exposure of the new count; default 1
      - type: object
        required: []
        additionalProperties: false
        properties:
          trials:
            anyOf:
            - type: integer
              minimum: 0
              maximum: 9007199254740992
            - type: 'null'
            description: the number of new draws; default 1
    GroupLikelihood:
      anyOf:
      - type: string
        enum:
        - binomial
        - bernoulli
      - type: string
        enum:
        - poisson
    Groups:
      anyOf:
      - type: object
        required:
        - successes
        - trials
        additionalProperties: false
        properties:
          successes:
            type: array
            items:
              type: integer
              minimum: 0
              maximum: 9007199254740992
            description: the successes, in all or in each batch
          trials:
            type: array
            items:
              type: integer
              minimum: 0
              maximum: 9007199254740992
            description: the trials, likewise
          names:
            anyOf:
            - type: array
              items:
                type: string
            - type: 'null'
      - type: object
        required:
        - counts
        additionalProperties: false
        properties:
          counts:
            type: array
            items:
              type: integer
              minimum: 0
              maximum: 9007199254740992
            description: the events, in all or in each period
          exposure:
            anyOf:
            - type: array
              items:
                type: number
                minimum: 0
            - type: 'null'
            description: the time or size watched, likewise; default 1
          names:
            anyOf:
            - type: array
              items:
                type: string
            - type: 'null'
    Problem:
      type: object
      required:
      - title
      - status
      - detail
      - code
      - pointer
      additionalProperties: false
      properties:
        title:
          type: string
        status:
          type: integer
          minimum: 400
          maximum: 599
        detail:
          type: string
          description: The value, the rule and the way out.
        code:
          type: string
          enum:
          - internal_error
          - malformed_json
          - not_found
          - method_not_allowed
          - not_acceptable
          - request_timeout
          - body_too_large
          - invalid_request
          - limit_exceeded
          - overloaded
          - deadline_exceeded
        pointer:
          type: string
          description: A JSON Pointer into the request.
    PosteriorRequest:
      type: object
      required:
      - likelihood
      - data
      additionalProperties: false
      properties:
        likelihood:
          $ref: '#/components/schemas/Likelihood'
        prior:
          anyOf:
          - $ref: '#/components/schemas/DistributionInput'
          - type: 'null'
          description: A conjugate prior or a mixture of them. The reference prior if left out.
        data:
          $ref: '#/components/schemas/Data'
        predict:
          anyOf:
          - $ref: '#/components/schemas/Predict'
          - type: 'null'
        level:
          anyOf:
          - type: number
            exclusiveMinimum: 0
            exclusiveMaximum: 1
          - type: 'null'
          description: The probability that each interval holds. Default 0.95.
        dispersion:
          anyOf:
          - type: number
            minimum: 1
          - type: 'null'
          description: The data's variance over the likelihood's; the data counts 1/dispersion times. /compare estimates it if it is left out.
        digits:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 17
          - type: 'null'
          description: Rounds real results to this many significant digits, in JSON and CSV. Distributions stay exact.
        discount:
          anyOf:
          - type: number
            exclusiveMinimum: 0
            maximum: 1
          - type: 'null'
          description: Weakens the prior first, so that old data is forgotten. Default 1.
    PosteriorAnswer:
      type: object
      required:
      - posterior
      - estimates
      - summary
      - predictive
      - log_evidence
      - warnings
      additionalProperties: false
      properties:
        posterior:
          $ref: '#/components/schemas/Distribution'
          description: The next call's prior.
        estimates:
          type: object
          required:
          - bayes
          - map
          - mle
          additionalProperties: false
          properties:
            bayes:
              anyOf:
              - $ref: '#/components/schemas/Real'
              - type: 'null'
              - type: object
                additionalProperties:
                  anyOf:
                  - $ref: '#/components/schemas/Real'
                  - type: 'null'
              description: The posterior mean.
            map:
              anyOf:
              - $ref: '#/components/schemas/Real'
              - type: 'null'
              - type: object
                additionalProperties:
                  anyOf:
                  - $ref: '#/components/schemas/Real'
                  - type: 'null'
              description: The posterior mode.
            mle:
              anyOf:
              - $ref: '#/components/schemas/Real'
              - type: 'null'
              - type: object
                additionalProperties:
                  anyOf:
                  - $ref: '#/components/schemas/Real'
                  - type: 'null'
              description: The maximum-likelihood estimate; null without data.
          description: By variable for a joint posterior.
        summary:
          $ref: '#/components/schemas/Summary'
        predictive:
          $ref: '#/components/schemas/Described'
          description: The distribution of new data.
        log_evidence:
          anyOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
          description: The log probability of the data under the prior; null if that is improper.
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Warning'
          description: Signs that the model does not fit the data.
    CompareRequest:
      type: object
      required:
      - arms
      additionalProperties: false
      properties:
        arms:
          type: array
          items:
            type: object
            required:
            - name
            additionalProperties: false
            properties:
              name:
                type: string
              data:
                anyOf:
                - $ref: '#/components/schemas/Data'
                - type: 'null'
                description: Data for the shared likelihood and prior.
              distribution:
                anyOf:
                - $ref: '#/components/schemas/DistributionInput'
                - type: 'null'
                description: A posterior that you already have, instead of data.
              prior:
                anyOf:
                - $ref: '#/components/schemas/DistributionInput'
                - type: 'null'
                description: This arm's own prior.
          description: From 2 to 200.
        likelihood:
          anyOf:
          - $ref: '#/components/schemas/Likelihood'
          - type: 'null'
          description: If left out, binomial for successes and failures, and otherwise normal.
        prior:
          anyOf:
          - $ref: '#/components/schemas/DistributionInput'
          - type: 'null'
          description: For the arms that give data. The reference prior if left out.
        baseline:
          anyOf:
          - type: string
          - type: 'null'
          description: 'An arm''s name. Default: the first arm.'
        goal:
          anyOf:
          - type: string
            enum:
            - maximize
            - minimize
          - type: 'null'
          description: Default maximize.
        quantity:
          anyOf:
          - type: string
            enum:
            - mean
            - median
            - sd
            - parameter
          - type: object
            required:
            - quantile
            additionalProperties: false
            properties:
              quantile:
                type: number
                exclusiveMinimum: 0
                exclusiveMaximum: 1
          - type: 'null'
          description: 'What is compared. Default: the data''s mean.'
        dispersion:
          anyOf:
          - type: number
            minimum: 1
          - type: 'null'
          description: The data's variance over the likelihood's; the data counts 1/dispersion times. /compare estimates it if it is left out.
        curve:
          anyOf:
          - type: integer
            minimum: 2
            maximum: 1000
          - type: 'null'
          description: Adds each arm's density at this many points.
        level:
          anyOf:
          - type: number
            exclusiveMinimum: 0
            exclusiveMaximum: 1
          - type: 'null'
          description: The probability that each interval holds. Default 0.95.
        digits:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 17
          - type: 'null'
          description: Rounds real results to this many significant digits, in JSON and CSV. Distributions stay exact.
    CompareAnswer:
      type: object
      required:
      - arms
      - quantity
      - warnings
      additionalProperties: false
      properties:
        arms:
          type: array
          items:
            type: object
            required:
            - name
            - posterior
            - dispersion
            - mean
            - median
            - interval
            - probability_best
            - expected_loss
            - versus_baseline
            additionalProperties: false
            properties:
              name:
                type: string
              posterior:
                $ref: '#/components/schemas/Distribution'
              dispersion:
                $ref: '#/components/schemas/Real'
                description: The data counted 1/dispersion times.
              mean:
                anyOf:
                - $ref: '#/components/schemas/Real'
                - type: 'null'
                description: Null where it is not finite.
              median:
                $ref: '#/components/schemas/Real'
              interval:
                type: array
                items:
                  $ref: '#/components/schemas/Real'
                minItems: 2
                maxItems: 2
              curve:
                type: object
                required:
                - x
                - density
                additionalProperties: false
                properties:
                  x:
                    type: array
                    items:
                      $ref: '#/components/schemas/Real'
                  density:
                    type: array
                    items:
                      $ref: '#/components/schemas/Real'
                description: The quantity's density.
              probability_best:
                $ref: '#/components/schemas/Real'
              expected_loss:
                anyOf:
                - $ref: '#/components/schemas/Real'
                - type: 'null'
                description: The expected distance from the best arm.
              versus_baseline:
                anyOf:
                - type: object
                  required:
                  - probability_better
                  - difference
                  - lift
                  additionalProperties: false
                  properties:
                    probability_better:
                      $ref: '#/components/schemas/Real'
                      description: In the sense of goal.
                    difference:
                      type: object
                      required:
                      - mean
                      - median
                      - interval
                      additionalProperties: false
                      properties:
                        mean:
                          anyOf:
                          - $ref: '#/components/schemas/Real'
                          - type: 'null'
                        median:
                          $ref: '#/components/schemas/Real'
                        interval:
                          type: array
                          items:
                            $ref: '#/components/schemas/Real'
                          minItems: 2
                          maxItems: 2
                      description: arm − baseline.
                    lift:
                      anyOf:
                      - type: object
                        required:
                        - median
                        - interval
                        additionalProperties: false
                        properties:
                          median:
                            $ref: '#/components/schemas/Real'
                          interval:
                            type: array
                            items:
                              $ref: '#/components/schemas/Real'
                            minItems: 2
                            maxItems: 2
                      - type: 'null'
                      description: arm/baseline − 1; null where P(baseline ≤ 0) > 1e-6.
                - type: 'null'
                description: Null on the baseline itself.
        quantity:
          type: string
          description: What was compared, in words.
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Warning'
          description: Signs that the model does not fit the data.
    PriorRequest:
      type: object
      required: []
      additionalProperties: false
      properties:
        family:
          anyOf:
          - type: string
            enum:
            - beta
            - gamma
            - normal
          - type: 'null'
          description: With quantiles, or with mean and sd.
        quantiles:
          anyOf:
          - type: array
            items:
              type: object
              required:
              - p
              - x
              additionalProperties: false
              properties:
                p:
                  type: number
                  exclusiveMinimum: 0
                  exclusiveMaximum: 1
                  description: The probability of lying below x.
                x:
                  type: number
            minItems: 2
            maxItems: 2
          - type: 'null'
        mean:
          anyOf:
          - type: number
          - type: 'null'
        sd:
          anyOf:
          - type: number
            exclusiveMinimum: 0
          - type: 'null'
        likelihood:
          anyOf:
          - $ref: '#/components/schemas/GroupLikelihood'
          - type: 'null'
          description: With groups.
        groups:
          anyOf:
          - $ref: '#/components/schemas/Groups'
          - type: 'null'
        level:
          anyOf:
          - type: number
            exclusiveMinimum: 0
            exclusiveMaximum: 1
          - type: 'null'
          description: The probability that each interval holds. Default 0.95.
        digits:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 17
          - type: 'null'
          description: Rounds real results to this many significant digits, in JSON and CSV. Distributions stay exact.
    PriorAnswer:
      type: object
      required:
      - prior
      - summary
      - warnings
      additionalProperties: false
      properties:
        prior:
          $ref: '#/components/schemas/Distribution'
        summary:
          $ref: '#/components/schemas/Summary'
        log_evidence:
          $ref: '#/components/schemas/Real'
          description: Of the groups under the fitted prior.
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Warning'
          description: Signs that the model does not fit the data.
    RankRequest:
      type: object
      required:
      - likelihood
      - groups
      additionalProperties: false
      properties:
        likelihood:
          $ref: '#/components/schemas/GroupLikelihood'
        groups:
          $ref: '#/components/schemas/Groups'
        prior:
          anyOf:
          - $ref: '#/components/schemas/DistributionInput'
          - type: 'null'
          description: If left out, the estimates average over every population that the groups may come from.
        by:
          anyOf:
          - type: string
            enum:
            - mean
            - lower
            - upper
          - type: 'null'
          description: The figure to sort by. Default mean.
        top:
          anyOf:
          - type: integer
            minimum: 0
            maximum: 9007199254740992
          - type: 'null'
          description: How many groups to return. Default all.
        order:
          anyOf:
          - type: string
            enum:
            - descending
            - ascending
          - type: 'null'
          description: Default descending.
        level:
          anyOf:
          - type: number
            exclusiveMinimum: 0
            exclusiveMaximum: 1
          - type: 'null'
          description: The probability that each interval holds. Default 0.95.
        digits:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 17
          - type: 'null'
          description: Rounds real results to this many significant digits, in JSON and CSV. Distributions stay exact.
    RankAnswer:
      type: object
      required:
      - prior
      - items
      - warnings
      additionalProperties: false
      properties:
        prior:
          $ref: '#/components/schemas/Distribution'
        items:
          type: object
          required:
          - index
          - mean
          - lower
          - upper
          additionalProperties: false
          properties:
            index:
              type: array
              items:
                type: integer
                minimum: 0
                maximum: 9007199254740992
              description: Places in the input, from 0.
            name:
              type: array
              items:
                type: string
              description: If the groups have names.
            mean:
              type: array
              items:
                $ref: '#/components/schemas/Real'
            lower:
              type: array
              items:
                $ref: '#/components/schemas/Real'
            upper:
              type: array
              items:
                $ref: '#/components/schemas/Real'
          description: Columns in order, with ties in input order.
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Warning'
          description: Signs that the model does not fit the data.
    MomentsRequest:
      type: object
      required:
      - distribution
      additionalProperties: false
      properties:
        distribution:
          $ref: '#/components/schemas/DistributionInput'
        level:
          anyOf:
          - type: number
            exclusiveMinimum: 0
            exclusiveMaximum: 1
          - type: 'null'
          description: The probability that each interval holds. Default 0.95.
        digits:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 17
          - type: 'null'
          description: Rounds real results to this many significant digits, in JSON and CSV. Distributions stay exact.
    MomentsAnswer:
      $ref: '#/components/schemas/Summary'
    PdfRequest:
      type: object
      required:
      - distribution
      - x
      additionalProperties: false
      properties:
        distribution:
          $ref: '#/components/schemas/DistributionInput'
        x:
          anyOf:
          - $ref: '#/components/schemas/Real'
          - type: array
            items:
              $ref: '#/components/schemas/Real'
          - type: object
            additionalProperties:
              anyOf:
              - $ref: '#/components/schemas/Real'
              - type: array
                items:
                  $ref: '#/components/schemas/Real'
          description: A number or an array; for a joint distribution, one of those for each variable.
        digits:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 17
          - type: 'null'
          description: Rounds real results to this many significant digits, in JSON and CSV. Distributions stay exact.
    PdfAnswer:
      type: object
      required:
      - values
      additionalProperties: false
      properties:
        values:
          anyOf:
          - $ref: '#/components/schemas/Real'
          - type: array
            items:
              $ref: '#/components/schemas/Real'
          description: A number for a number, and an array for an array.
    LogpdfRequest:
      type: object
      required:
      - distribution
      - x
      additionalProperties: false
      properties:
        distribution:
          $ref: '#/components/schemas/DistributionInput'
        x:
          anyOf:
          - $ref: '#/components/schemas/Real'
          - type: array
            items:
              $ref: '#/components/schemas/Real'
          - type: object
            additionalProperties:
              anyOf:
              - $ref: '#/components/schemas/Real'
              - type: array
                items:
                  $ref: '#/components/schemas/Real'
          description: A number or an array; for a joint distribution, one of those for each variable.
        digits:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 17
          - type: 'null'
          description: Rounds real results to this many significant digits, in JSON and CSV. Distributions stay exact.
    LogpdfAnswer:
      type: object
      required:
      - values
      additionalProperties: false
      properties:
        values:
          anyOf:
          - $ref: '#/components/schemas/Real'
          - type: array
            items:
              $ref: '#/components/schemas/Real'
          description: A number for a number, and an array for an array.
    CdfRequest:
      type: object
      required:
      - distribution
      - x
      additionalProperties: false
      properties:
        distribution:
          $ref: '#/components/schemas/DistributionInput'
        x:
          anyOf:
          - $ref: '#/components/schemas/Real'
          - type: array
            items:
              $ref: '#/components/schemas/Real'
        tail:
          anyOf:
          - type: string
            enum:
            - lower
            - upper
          - type: 'null'
          description: lower, the default, is P(X ≤ x); upper is P(X > x).
        digits:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 17
          - type: 'null'
          description: Rounds real results to this many significant digits, in JSON and CSV. Distributions stay exact.
    CdfAnswer:
      type: object
      required:
      - values
      additionalProperties: false
      properties:
        values:
          anyOf:
          - $ref: '#/components/schemas/Real'
          - type: array
            items:
              $ref: '#/components/schemas/Real'
          description: A number for a number, and an array for an array.
    QuantileRequest:
      type: object
      required:
      - distribution
      - p
      additionalProperties: false
      properties:
        distribution:
          $ref: '#/components/schemas/DistributionInput'
        p:
          anyOf:
          - type: number
            minimum: 0
            maximum: 1
          - type: array
            items:
              type: number
              minimum: 0
              maximum: 1
        tail:
          anyOf:
          - type: string
            enum:
            - lower
            - upper
          - type: 'null'
          description: lower, the default, is P(X ≤ x); upper is P(X > x).
        digits:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 17
          - type: 'null'
          description: Rounds real results to this many significant digits, in JSON and CSV. Distributions stay exact.
    QuantileAnswer:
      type: object
      required:
      - values
      additionalProperties: false
      properties:
        values:
          anyOf:
          - $ref: '#/components/schemas/Real'
          - type: array
            items:
              $ref: '#/components/schemas/Real'
          description: A number for a number, and an array for an array.
    SampleRequest:
      type: object
      required:
      - distribution
      - n
      additionalProperties: false
      properties:
        distribution:
          $ref: '#/components/schemas/DistributionInput'
        n:
          type: integer
          minimum: 0
          maximum: 9007199254740992
          description: The number of draws.
        seed:
          anyOf:
          - type: integer
            minimum: 0
            maximum: 18446744073709551615
          - type: 'null'
          description: Picked by the server if left out.
        digits:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 17
          - type: 'null'
          description: Rounds real results to this many significant digits, in JSON and CSV. Distributions stay exact.
    SampleAnswer:
      type: object
      required:
      - seed
      - values
      additionalProperties: false
      properties:
        seed:
          type: integer
          minimum: 0
          maximum: 18446744073709551615
          description: Repeated in the Sample-Seed header.
        values:
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/Real'
          - type: object
            additionalProperties:
              type: array
              items:
                $ref: '#/components/schemas/Real'
          description: The draws; by variable for a joint distribution.
    GridRequest:
      type: object
      required:
      - distribution
      additionalProperties: false
      properties:
        distribution:
          $ref: '#/components/schemas/DistributionInput'
        axes:
          anyOf:
          - type: object
            additionalProperties:
              anyOf:
              - type: object
                required: []
                additionalProperties: false
                properties:
                  start:
                    anyOf:
                    - type: number
                    - type: 'null'
                    description: The first point.
                  stop:
                    anyOf:
                    - type: number
                    - type: 'null'
                    description: The last point.
                  num:
                    anyOf:
                    - type: integer
                      minimum: 1
                      maximum: 9007199254740992
                    - type: 'null'
                    description: The number of points. Default 200, and 25 in a sweep.
              - type: array
                items:
                  type: number
          - type: 'null'
          description: By variable; x if there is only one. What is left out is chosen to show the shape.
        log:
          anyOf:
          - type: boolean
          - type: 'null'
          description: Whether to return the log density.
        sweep:
          anyOf:
          - type: object
            required:
            - parameter
            - values
            additionalProperties: false
            properties:
              parameter:
                type: string
                description: The parameter, as the distribution spells it.
              values:
                anyOf:
                - type: object
                  required: []
                  additionalProperties: false
                  properties:
                    start:
                      anyOf:
                      - type: number
                      - type: 'null'
                      description: The first point.
                    stop:
                      anyOf:
                      - type: number
                      - type: 'null'
                      description: The last point.
                    num:
                      anyOf:
                      - type: integer
                        minimum: 1
                        maximum: 9007199254740992
                      - type: 'null'
                      description: The number of points. Default 200, and 25 in a sweep.
                - type: array
                  items:
                    type: number
                description: Its value in each frame.
          - type: 'null'
          description: One frame for each value of a parameter, on shared axes.
        digits:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 17
          - type: 'null'
          description: Rounds real results to this many significant digits, in JSON and CSV. Distributions stay exact.
    GridAnswer:
      type: object
      required:
      - dims
      - axes
      - values
      - max
      additionalProperties: false
      properties:
        dims:
          type: array
          items:
            type: string
          description: The dimensions of values, outermost first.
        axes:
          type: object
          additionalProperties:
            type: array
            items:
              type: number
          description: The points of each dimension.
        values:
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/Real'
          - type: array
            items:
              type: array
              items:
                $ref: '#/components/schemas/Real'
          - type: array
            items:
              type: array
              items:
                type: array
                items:
                  $ref: '#/components/schemas/Real'
        max:
          anyOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
          description: The largest finite value.
