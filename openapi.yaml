openapi: 3.1.0
info:
  title: bayesd
  version: 0.2.0
  description: Conjugate Bayesian inference. A body is read as JSON whatever its Content-Type, unless it is a form with a table. Either may come as gzip. An array of requests is a batch, and returns the array of their answers. Infinities are the strings "Infinity" and "-Infinity"; null in an answer means undefined. Every distribution in an answer can be sent back unchanged.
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
              $ref: '#/components/schemas/PosteriorRequestOrBatch'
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
              trend:
                value:
                  likelihood: linear
                  data:
                    y:
                    - 12
                    - 15
                    - 14
                    - 19
                    - 21
                    x:
                      week:
                      - 1
                      - 2
                      - 3
                      - 4
                      - 5
                  predict:
                    x:
                      week:
                      - 6
                      - 7
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/Forms/$defs/upload'
      responses:
        '200':
          description: The answer, or an array of answers for a batch.
          headers:
            X-Request-Id:
              description: Names the request in the log.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PosteriorAnswerOrBatch'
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
        '500':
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
              $ref: '#/components/schemas/CompareRequestOrBatch'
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
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/Forms/$defs/upload'
      responses:
        '200':
          description: The answer, or an array of answers for a batch.
          headers:
            X-Request-Id:
              description: Names the request in the log.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CompareAnswerOrBatch'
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
        '500':
          $ref: '#/components/responses/Refused'
        '503':
          $ref: '#/components/responses/Busy'
  /plan:
    post:
      operationId: plan
      tags:
      - Inference
      summary: The chance that more data gives a winner
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PlanRequestOrBatch'
            examples:
              before a test:
                value:
                  likelihood: binomial
                  arms:
                  - name: control
                    assume: 0.1
                  - name: new
                    assume: 0.11
              keep running?:
                value:
                  arms:
                  - name: control
                    data:
                      successes: 12
                      trials: 100
                  - name: new
                    data:
                      successes: 18
                      trials: 100
                  more:
                  - 100
                  - 1000
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/Forms/$defs/upload'
      responses:
        '200':
          description: The answer, or an array of answers for a batch.
          headers:
            X-Request-Id:
              description: Names the request in the log.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlanAnswerOrBatch'
            application/vnd.apache.arrow.stream: {}
            text/csv:
              schema:
                type: string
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
        '500':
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
              $ref: '#/components/schemas/PriorRequestOrBatch'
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
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/Forms/$defs/upload'
      responses:
        '200':
          description: The answer, or an array of answers for a batch.
          headers:
            X-Request-Id:
              description: Names the request in the log.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PriorAnswerOrBatch'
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
        '500':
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
              $ref: '#/components/schemas/RankRequestOrBatch'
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
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/Forms/$defs/upload'
      responses:
        '200':
          description: The answer, or an array of answers for a batch.
          headers:
            X-Request-Id:
              description: Names the request in the log.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RankAnswerOrBatch'
            application/vnd.apache.arrow.stream: {}
            text/csv:
              schema:
                type: string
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
        '500':
          $ref: '#/components/responses/Refused'
        '503':
          $ref: '#/components/responses/Busy'
  /changepoints:
    post:
      operationId: changepoints
      tags:
      - Inference
      summary: Find where a series changed
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ChangepointsRequestOrBatch'
            examples:
              metric:
                value:
                  data:
                  - 20.1
                  - 19.4
                  - 20.8
                  - 20.3
                  - 19.7
                  - 20.2
                  - 19.9
                  - 24.6
                  - 25.3
                  - 24.8
                  - 25.1
                  - 25.7
                  - 24.4
                  - 25.2
              counts:
                value:
                  likelihood: poisson
                  prior:
                    family: gamma
                    shape: 1
                    rate: 0.2
                  data:
                  - 9
                  - 7
                  - 11
                  - 8
                  - 10
                  - 9
                  - 2
                  - 1
                  - 3
                  - 0
                  - 2
                  - 1
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/Forms/$defs/upload'
      responses:
        '200':
          description: The answer, or an array of answers for a batch.
          headers:
            X-Request-Id:
              description: Names the request in the log.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ChangepointsAnswerOrBatch'
            application/vnd.apache.arrow.stream: {}
            text/csv:
              schema:
                type: string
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
        '500':
          $ref: '#/components/responses/Refused'
        '503':
          $ref: '#/components/responses/Busy'
  /monitor:
    post:
      operationId: monitor
      tags:
      - Inference
      summary: Score each value of a series against those before it
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MonitorRequestOrBatch'
            examples:
              metric:
                value:
                  data:
                  - 20.1
                  - 19.4
                  - 20.8
                  - 20.3
                  - 19.7
                  - 20.2
                  - 19.9
                  - 20.5
                  - 27.3
                  - 20.1
              counts:
                value:
                  likelihood: poisson
                  data:
                  - 12
                  - 9
                  - 15
                  - 11
                  - 8
                  - 13
                  - 10
                  - 48
                  - 12
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/Forms/$defs/upload'
      responses:
        '200':
          description: The answer, or an array of answers for a batch.
          headers:
            X-Request-Id:
              description: Names the request in the log.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MonitorAnswerOrBatch'
            application/vnd.apache.arrow.stream: {}
            text/csv:
              schema:
                type: string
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
        '500':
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
              $ref: '#/components/schemas/MomentsRequestOrBatch'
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
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/Forms/$defs/upload'
      responses:
        '200':
          description: The answer, or an array of answers for a batch.
          headers:
            X-Request-Id:
              description: Names the request in the log.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MomentsAnswerOrBatch'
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
        '500':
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
              $ref: '#/components/schemas/PdfRequestOrBatch'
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
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/Forms/$defs/upload'
      responses:
        '200':
          description: The answer, or an array of answers for a batch.
          headers:
            X-Request-Id:
              description: Names the request in the log.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PdfAnswerOrBatch'
            application/vnd.apache.arrow.stream: {}
            text/csv:
              schema:
                type: string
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
        '500':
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
              $ref: '#/components/schemas/LogpdfRequestOrBatch'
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
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/Forms/$defs/upload'
      responses:
        '200':
          description: The answer, or an array of answers for a batch.
          headers:
            X-Request-Id:
              description: Names the request in the log.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LogpdfAnswerOrBatch'
            application/vnd.apache.arrow.stream: {}
            text/csv:
              schema:
                type: string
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
        '500':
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
              $ref: '#/components/schemas/CdfRequestOrBatch'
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
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/Forms/$defs/upload'
      responses:
        '200':
          description: The answer, or an array of answers for a batch.
          headers:
            X-Request-Id:
              description: Names the request in the log.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CdfAnswerOrBatch'
            application/vnd.apache.arrow.stream: {}
            text/csv:
              schema:
                type: string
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
        '500':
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
              $ref: '#/components/schemas/QuantileRequestOrBatch'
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
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/Forms/$defs/upload'
      responses:
        '200':
          description: The answer, or an array of answers for a batch.
          headers:
            X-Request-Id:
              description: Names the request in the log.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/QuantileAnswerOrBatch'
            application/vnd.apache.arrow.stream: {}
            text/csv:
              schema:
                type: string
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
        '500':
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
              $ref: '#/components/schemas/SampleRequestOrBatch'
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
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/Forms/$defs/upload'
      responses:
        '200':
          description: The answer, or an array of answers for a batch.
          headers:
            X-Request-Id:
              description: Names the request in the log.
              schema:
                type: string
            Sample-Seed:
              description: The seed of the draws; not in a batch.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SampleAnswerOrBatch'
            application/vnd.apache.arrow.stream: {}
            text/csv:
              schema:
                type: string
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
        '500':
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
              $ref: '#/components/schemas/GridRequestOrBatch'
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
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/Forms/$defs/upload'
      responses:
        '200':
          description: The answer, or an array of answers for a batch.
          headers:
            X-Request-Id:
              description: Names the request in the log.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GridAnswerOrBatch'
            application/vnd.apache.arrow.stream: {}
            text/csv:
              schema:
                type: string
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
        '500':
          $ref: '#/components/responses/Refused'
        '503':
          $ref: '#/components/responses/Busy'
  /table:
    post:
      operationId: table
      tags:
      - Inference
      summary: A table's columns, as they are read
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required:
              - table
              properties:
                request:
                  type: string
                  contentMediaType: application/json
                  description: The JSON body, whose columns read the table.
                table:
                  type: string
                  format: binary
                  description: CSV, or an Arrow stream or file.
      responses:
        '200':
          description: The answer, or an array of answers for a batch.
          headers:
            X-Request-Id:
              description: Names the request in the log.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TableAnswerOrBatch'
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
        '500':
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
          headers:
            X-Request-Id:
              description: Names the request in the log.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Families'
  /models:
    get:
      operationId: models
      tags:
      - Service
      summary: The models, with their priors, data and an example each
      responses:
        '200':
          description: The models, with their priors, data and an example each
          headers:
            X-Request-Id:
              description: Names the request in the log.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Models'
  /healthz:
    get:
      operationId: healthz
      tags:
      - Service
      summary: Whether the service is up
      responses:
        '200':
          description: Whether the service is up
          headers:
            X-Request-Id:
              description: Names the request in the log.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
  /openapi.json:
    get:
      operationId: openapi_json
      tags:
      - Service
      summary: This description, as JSON
      responses:
        '200':
          description: This description, as JSON
          headers:
            X-Request-Id:
              description: Names the request in the log.
              schema:
                type: string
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
          headers:
            X-Request-Id:
              description: Names the request in the log.
              schema:
                type: string
          content:
            application/yaml:
              schema:
                type: string
  /metrics:
    get:
      operationId: metrics
      tags:
      - Service
      summary: Prometheus metrics
      responses:
        '200':
          description: Prometheus metrics
          headers:
            X-Request-Id:
              description: Names the request in the log.
              schema:
                type: string
          content:
            application/openmetrics-text:
              schema:
                type: string
components:
  responses:
    Refused:
      description: The request cannot be answered as it is.
      headers:
        X-Request-Id:
          description: Names the request in the log.
          schema:
            type: string
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Busy:
      description: Overloaded, or past the deadline.
      headers:
        X-Request-Id:
          description: Names the request in the log.
          schema:
            type: string
        Retry-After:
          description: Seconds to wait.
          schema:
            type: integer
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
  schemas:
    ArmInput:
      type: object
      properties:
        name:
          type: string
        data:
          anyOf:
          - $ref: '#/components/schemas/Data'
          - type: 'null'
          description: Data for the shared likelihood.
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
      required:
      - name
      additionalProperties: false
    Belief:
      type: object
      properties:
        p:
          type: number
          format: double
          exclusiveMinimum: 0
          exclusiveMaximum: 1
        x:
          type: number
          format: double
      required:
      - p
      - x
      description: The belief that P(X ≤ x) = p.
      additionalProperties: false
    Beliefs:
      type: object
      properties:
        quantiles:
          type: array
          items:
            $ref: '#/components/schemas/Belief'
      required:
      - quantiles
      additionalProperties: false
    Beta:
      type: object
      properties:
        family:
          type: string
          enum:
          - beta
        a:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the weight of successes
        b:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the weight of failures
      description: Density ∝ x^(a−1)·(1−x)^(b−1), for a probability.
      required:
      - family
      - a
      - b
      additionalProperties: false
    BetaBinomial:
      type: object
      properties:
        family:
          type: string
          enum:
          - beta_binomial
        n:
          type: integer
          format: int64
          minimum: 0
          maximum: 9007199254740992
          description: the number of trials
        a:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the weight of successes
        b:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the weight of failures
      description: The number of successes in n trials that share one chance, drawn from Beta(a, b).
      required:
      - family
      - n
      - a
      - b
      additionalProperties: false
    BetaBinomialInput:
      type: object
      properties:
        family:
          type: string
          enum:
          - beta_binomial
        n:
          type: integer
          format: int64
          minimum: 0
          maximum: 9007199254740992
          description: the number of trials
        a:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the weight of successes
        alpha:
          type: number
          format: double
          exclusiveMinimum: 0
          description: a
        b:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the weight of failures
        beta:
          type: number
          format: double
          exclusiveMinimum: 0
          description: b
      description: The number of successes in n trials that share one chance, drawn from Beta(a, b).
      required:
      - family
      - n
      additionalProperties: false
    BetaInput:
      type: object
      properties:
        family:
          type: string
          enum:
          - beta
        a:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the weight of successes
        alpha:
          type: number
          format: double
          exclusiveMinimum: 0
          description: a
        b:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the weight of failures
        beta:
          type: number
          format: double
          exclusiveMinimum: 0
          description: b
      description: Density ∝ x^(a−1)·(1−x)^(b−1), for a probability.
      required:
      - family
      additionalProperties: false
    BetaNegativeBinomial:
      type: object
      properties:
        family:
          type: string
          enum:
          - beta_negative_binomial
        r:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the number of successes waited for, which need not be whole
        a:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the weight of successes
        b:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the weight of failures
      description: The number of failures before the r-th success, when the chance of success is drawn from Beta(a, b). Its tail falls as k^−a.
      required:
      - family
      - r
      - a
      - b
      additionalProperties: false
    BetaNegativeBinomialInput:
      type: object
      properties:
        family:
          type: string
          enum:
          - beta_negative_binomial
        r:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the number of successes waited for, which need not be whole
        a:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the weight of successes
        alpha:
          type: number
          format: double
          exclusiveMinimum: 0
          description: a
        b:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the weight of failures
        beta:
          type: number
          format: double
          exclusiveMinimum: 0
          description: b
      description: The number of failures before the r-th success, when the chance of success is drawn from Beta(a, b). Its tail falls as k^−a.
      required:
      - family
      - r
      additionalProperties: false
    BetaPrime:
      type: object
      properties:
        family:
          type: string
          enum:
          - beta_prime
        a:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the shape near 0
        b:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the shape of the tail
        scale:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the stretch
        power:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the power of x/scale
      description: (x/scale)^power has density ∝ y^(a−1)·(1+y)^(−a−b). It predicts lifetimes, and covers the Lomax (a = 1) and Burr distributions.
      required:
      - family
      - a
      - b
      - scale
      - power
      additionalProperties: false
    BetaPrimeInput:
      type: object
      properties:
        family:
          type: string
          enum:
          - beta_prime
        a:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the shape near 0
        b:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the shape of the tail
        scale:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the stretch; default 1
        power:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the power of x/scale; default 1
      description: (x/scale)^power has density ∝ y^(a−1)·(1+y)^(−a−b). It predicts lifetimes, and covers the Lomax (a = 1) and Burr distributions.
      required:
      - family
      - a
      - b
      additionalProperties: false
    Binomial:
      type: object
      properties:
        family:
          type: string
          enum:
          - binomial
        n:
          type: integer
          format: int64
          minimum: 0
          maximum: 9007199254740992
          description: the number of trials
        p:
          type: number
          format: double
          minimum: 0
          maximum: 1
          description: the chance of success
      description: The number of successes in n trials, each with chance p.
      required:
      - family
      - n
      - p
      additionalProperties: false
    BinomialInput:
      type: object
      properties:
        family:
          type: string
          enum:
          - binomial
        n:
          type: integer
          format: int64
          minimum: 0
          maximum: 9007199254740992
          description: the number of trials
        p:
          type: number
          format: double
          minimum: 0
          maximum: 1
          description: the chance of success
      description: The number of successes in n trials, each with chance p.
      required:
      - family
      - n
      - p
      additionalProperties: false
    CdfAnswer:
      type: object
      properties:
        values:
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/Real'
          - $ref: '#/components/schemas/Real'
          description: A number for a number, and an array for an array.
      required:
      - values
    CdfAnswerOrBatch:
      oneOf:
      - $ref: '#/components/schemas/CdfAnswer'
      - type: array
        items:
          $ref: '#/components/schemas/CdfAnswer'
    CdfRequest:
      type: object
      properties:
        distribution:
          $ref: '#/components/schemas/DistributionInput'
        x:
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/Real'
          - $ref: '#/components/schemas/Real'
          - $ref: '#/components/schemas/TableColumn'
        tail:
          anyOf:
          - $ref: '#/components/schemas/Side'
          - type: 'null'
        digits:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 1
          maximum: 17
          description: Rounds real results to this many significant digits, in JSON and CSV. Distributions stay exact.
        missing:
          anyOf:
          - $ref: '#/components/schemas/Missing'
          - type: 'null'
          description: Leaves out the table's rows that have an empty or NA cell in a used column.
        decimal:
          anyOf:
          - $ref: '#/components/schemas/DecimalMark'
          - type: 'null'
          description: The decimal mark of the table's numbers, where they do not show it.
        header:
          type:
          - boolean
          - 'null'
          description: Whether the table's first row names its columns, where that does not show.
      required:
      - distribution
      - x
      additionalProperties: false
    CdfRequestOrBatch:
      oneOf:
      - $ref: '#/components/schemas/CdfRequest'
      - type: array
        items:
          $ref: '#/components/schemas/CdfRequest'
    ChangepointsAnswer:
      type: object
      properties:
        changepoints:
          type: array
          items:
            type: integer
            format: int64
            minimum: 0
          description: Where each later segment starts, in the most probable segmentation.
        segments:
          type: array
          items:
            $ref: '#/components/schemas/Segment'
        probability:
          type: array
          items:
            $ref: '#/components/schemas/Real'
          description: That a segment starts at each index; 0 at the first.
        fitted:
          type: array
          items:
            $ref: '#/components/schemas/Real'
          description: What each step's segment expects of it, for one trial or unit of exposure.
        log_evidence:
          description: The log probability of the series; null without a prior.
          anyOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Warning'
          description: What reading a table did not find.
      required:
      - changepoints
      - segments
      - probability
      - fitted
      - log_evidence
      - warnings
    ChangepointsAnswerOrBatch:
      oneOf:
      - $ref: '#/components/schemas/ChangepointsAnswer'
      - type: array
        items:
          $ref: '#/components/schemas/ChangepointsAnswer'
    ChangepointsRequest:
      type: object
      properties:
        data:
          $ref: '#/components/schemas/Data'
          description: One entry a step, in order.
        likelihood:
          anyOf:
          - $ref: '#/components/schemas/Likelihood'
          - type: 'null'
          description: If left out, each segment is a level or a line.
        prior:
          anyOf:
          - $ref: '#/components/schemas/DistributionInput'
          - type: 'null'
          description: Of each segment's parameters. If left out, outliers, autocorrelation and overdispersion are allowed for.
        hazard:
          type:
          - number
          - 'null'
          format: double
          exclusiveMinimum: 0
          exclusiveMaximum: 1
          description: The prior chance of a change at each step. Default 1 over the number of steps.
        digits:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 1
          maximum: 17
          description: Rounds real results to this many significant digits, in JSON and CSV. Distributions stay exact.
        missing:
          anyOf:
          - $ref: '#/components/schemas/Missing'
          - type: 'null'
          description: Leaves out the table's rows that have an empty or NA cell in a used column.
        decimal:
          anyOf:
          - $ref: '#/components/schemas/DecimalMark'
          - type: 'null'
          description: The decimal mark of the table's numbers, where they do not show it.
        header:
          type:
          - boolean
          - 'null'
          description: Whether the table's first row names its columns, where that does not show.
      required:
      - data
      additionalProperties: false
    ChangepointsRequestOrBatch:
      oneOf:
      - $ref: '#/components/schemas/ChangepointsRequest'
      - type: array
        items:
          $ref: '#/components/schemas/ChangepointsRequest'
    Code:
      description: |-
        - `malformed_json`: The body is not JSON.
        - `invalid_request`: The request is JSON, but not one that can be answered.
        - `limit_exceeded`: More output or work than the limits allow.
        - `body_too_large`: The body is over the body limit.
        - `request_timeout`: The body did not arrive in time.
        - `not_found`: No such route.
        - `method_not_allowed`: The route takes another method.
        - `not_acceptable`: The answer cannot be given in the format asked for.
        - `overloaded`: The server has no room for the request now.
        - `deadline_exceeded`: The computation ran past its deadline, or the caller left.
        - `internal_error`: A fault in the service.
      type: string
      enum:
      - malformed_json
      - invalid_request
      - limit_exceeded
      - body_too_large
      - request_timeout
      - not_found
      - method_not_allowed
      - not_acceptable
      - overloaded
      - deadline_exceeded
      - internal_error
    ColumnEntry:
      type: object
      properties:
        name:
          type: string
        type:
          $ref: '#/components/schemas/ColumnType'
        missing:
          type: integer
          format: int64
          minimum: 0
          description: Its empty and NA cells.
      required:
      - name
      - type
      - missing
    ColumnType:
      type: string
      enum:
      - empty
      - boolean
      - number
      - text
      description: What a column holds.
    CompareAnswer:
      type: object
      properties:
        arms:
          type: array
          items:
            $ref: '#/components/schemas/ComparedArm'
        quantity:
          type: string
          description: What was compared, in words.
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Warning'
          description: Signs that the model does not fit the data.
      required:
      - arms
      - quantity
      - warnings
    CompareAnswerOrBatch:
      oneOf:
      - $ref: '#/components/schemas/CompareAnswer'
      - type: array
        items:
          $ref: '#/components/schemas/CompareAnswer'
    CompareRequest:
      type: object
      properties:
        arms:
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/ArmInput'
          - $ref: '#/components/schemas/Split'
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
          type:
          - string
          - 'null'
          description: 'An arm''s name. Default: the first arm.'
        goal:
          anyOf:
          - $ref: '#/components/schemas/Goal'
          - type: 'null'
        quantity:
          anyOf:
          - $ref: '#/components/schemas/NamedQuantity'
          - $ref: '#/components/schemas/QuantileQuantity'
          - type: 'null'
          description: 'What is compared. Default: the data''s mean.'
        dispersion:
          type:
          - number
          - 'null'
          format: double
          minimum: 1
          description: 'The data''s variance over the likelihood''s: the data counts 1/dispersion times. Estimated if left out.'
        rope:
          anyOf:
          - $ref: '#/components/schemas/RopeInput'
          - type: 'null'
          description: The changes from the baseline that are too small to matter.
        curve:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 2
          maximum: 1000
          description: Adds each arm's density at this many points.
        level:
          type:
          - number
          - 'null'
          format: double
          exclusiveMinimum: 0
          exclusiveMaximum: 1
          description: The probability that each interval holds. Default 0.95.
        digits:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 1
          maximum: 17
          description: Rounds real results to this many significant digits, in JSON and CSV. Distributions stay exact.
        missing:
          anyOf:
          - $ref: '#/components/schemas/Missing'
          - type: 'null'
          description: Leaves out the table's rows that have an empty or NA cell in a used column.
        decimal:
          anyOf:
          - $ref: '#/components/schemas/DecimalMark'
          - type: 'null'
          description: The decimal mark of the table's numbers, where they do not show it.
        header:
          type:
          - boolean
          - 'null'
          description: Whether the table's first row names its columns, where that does not show.
      required:
      - arms
      additionalProperties: false
    CompareRequestOrBatch:
      oneOf:
      - $ref: '#/components/schemas/CompareRequest'
      - type: array
        items:
          $ref: '#/components/schemas/CompareRequest'
    ComparedArm:
      type: object
      properties:
        name:
          type: string
        posterior:
          $ref: '#/components/schemas/Distribution'
        dispersion:
          description: The data counted 1/dispersion times.
          $ref: '#/components/schemas/Real'
        mean:
          description: The quantity's mean, if that is finite.
          anyOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
        median:
          description: Its median.
          $ref: '#/components/schemas/Real'
        interval:
          type: array
          items:
            $ref: '#/components/schemas/Real'
          minItems: 2
          maxItems: 2
          description: Its equal-tailed interval.
        probability_best:
          description: The probability that this arm is the best.
          $ref: '#/components/schemas/Real'
        expected_loss:
          description: Its expected distance from the best, if that is finite.
          anyOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
        versus_baseline:
          anyOf:
          - $ref: '#/components/schemas/Versus'
          - type: 'null'
          description: Null on the baseline itself.
        curve:
          anyOf:
          - $ref: '#/components/schemas/Curve'
          - type: 'null'
          description: The quantity's density.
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
      description: How one arm fares.
    Curve:
      type: object
      properties:
        x:
          type: array
          items:
            $ref: '#/components/schemas/Real'
          description: The points.
        density:
          type: array
          items:
            $ref: '#/components/schemas/Real'
          description: The density at each.
      required:
      - x
      - density
      description: A density at evenly spaced points.
    Data:
      description: An array of values, or a summary; /models says which each model takes.
      anyOf:
      - type: array
        items:
          anyOf:
          - type: number
            format: double
          - type: boolean
          - type: string
      - $ref: '#/components/schemas/TableColumn'
      - title: DataFields
        type: object
        properties:
          successes:
            description: the successes, in all or in each batch
            anyOf:
            - type: array
              items:
                type: integer
                format: int64
                minimum: 0
                maximum: 9007199254740992
            - type: integer
              format: int64
              minimum: 0
              maximum: 9007199254740992
            - $ref: '#/components/schemas/TableColumn'
          trials:
            description: the trials, likewise
            anyOf:
            - type: array
              items:
                type: integer
                format: int64
                minimum: 0
                maximum: 9007199254740992
            - type: integer
              format: int64
              minimum: 0
              maximum: 9007199254740992
            - $ref: '#/components/schemas/TableColumn'
          counts:
            description: the events, in all or in each period
            anyOf:
            - type: array
              items:
                type: integer
                format: int64
                minimum: 0
                maximum: 9007199254740992
            - type: integer
              format: int64
              minimum: 0
              maximum: 9007199254740992
            - $ref: '#/components/schemas/TableColumn'
          exposure:
            description: the time or size watched, likewise; default 1
            anyOf:
            - type: array
              items:
                type: number
                format: double
                minimum: 0
            - type: number
              format: double
              minimum: 0
            - $ref: '#/components/schemas/TableColumn'
          n:
            description: the number of values
            type: integer
            format: int64
            minimum: 0
            maximum: 9007199254740992
          mean:
            description: their mean
            type: number
            format: double
          sd:
            description: their standard deviation, with n − 1
            type: number
            format: double
            minimum: 0
          variance:
            description: sd², with n − 1
            type: number
            format: double
            minimum: 0
          sum:
            description: their sum
            type: number
            format: double
          sum_of_squares:
            description: the sum of their squares
            type: number
            format: double
            minimum: 0
          events:
            description: the lifetimes that ended, in all or for each unit
            anyOf:
            - type: array
              items:
                type: integer
                format: int64
                minimum: 0
                maximum: 9007199254740992
            - type: integer
              format: int64
              minimum: 0
              maximum: 9007199254740992
            - $ref: '#/components/schemas/TableColumn'
          times:
            description: how long each unit was watched
            anyOf:
            - type: array
              items:
                type: number
                format: double
                minimum: 0
            - $ref: '#/components/schemas/TableColumn'
          observed:
            description: whether its lifetime then ended; 0 or false if it is censored
            anyOf:
            - type: array
              items:
                anyOf:
                - type: number
                  format: double
                  minimum: 0
                  maximum: 1
                - type: boolean
            - $ref: '#/components/schemas/TableColumn'
          y:
            description: the outcomes
            anyOf:
            - type: array
              items:
                type: number
                format: double
            - type: number
              format: double
            - $ref: '#/components/schemas/TableColumn'
          x:
            description: each predictor's column, under its name
            $ref: '#/components/schemas/Predictors'
          weights:
            description: each row's relative precision
            anyOf:
            - type: array
              items:
                type: number
                format: double
                exclusiveMinimum: 0
            - type: number
              format: double
              exclusiveMinimum: 0
            - $ref: '#/components/schemas/TableColumn'
        additionalProperties: false
    DecimalMark:
      type: string
      enum:
      - .
      - ','
      description: The mark before a number's decimals. The other one may group its thousands.
    Described:
      type: object
      properties:
        distribution:
          $ref: '#/components/schemas/Distribution'
        summary:
          $ref: '#/components/schemas/Summary'
      required:
      - distribution
      - summary
      description: A distribution with its summary.
    Difference:
      type: object
      properties:
        mean:
          description: The mean, if that is finite.
          anyOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
        median:
          description: The median.
          $ref: '#/components/schemas/Real'
        interval:
          type: array
          items:
            $ref: '#/components/schemas/Real'
          minItems: 2
          maxItems: 2
          description: The equal-tailed interval.
      required:
      - mean
      - median
      - interval
      description: arm − baseline.
    Direction:
      type: string
      enum:
      - descending
      - ascending
    Dirichlet:
      type: object
      properties:
        family:
          type: string
          enum:
          - dirichlet
        alpha:
          type: array
          items:
            type: number
            format: double
            exclusiveMinimum: 0
          description: each category's weight
        labels:
          type: array
          items:
            type: string
          description: the categories' names; "0", "1", … if left out
      description: Density ∝ Π x_i^(alpha_i−1), for the shares of some categories, which sum to 1. Each label names a variable.
      required:
      - family
      - alpha
      - labels
      additionalProperties: false
    DirichletInput:
      type: object
      properties:
        family:
          type: string
          enum:
          - dirichlet
        alpha:
          type: array
          items:
            type: number
            format: double
            exclusiveMinimum: 0
          description: each category's weight
        labels:
          type: array
          items:
            type: string
          description: the categories' names; "0", "1", … if left out
      description: Density ∝ Π x_i^(alpha_i−1), for the shares of some categories, which sum to 1. Each label names a variable.
      required:
      - family
      - alpha
      additionalProperties: false
    DirichletMultinomial:
      type: object
      properties:
        family:
          type: string
          enum:
          - dirichlet_multinomial
        n:
          type: integer
          format: int64
          minimum: 0
          maximum: 9007199254740992
          description: the number of trials
        alpha:
          type: array
          items:
            type: number
            format: double
            exclusiveMinimum: 0
          description: each category's weight
        labels:
          type: array
          items:
            type: string
          description: the categories' names; "0", "1", … if left out
      description: How n draws fall into categories whose shares are Dirichlet(alpha). Each label names a variable.
      required:
      - family
      - n
      - alpha
      - labels
      additionalProperties: false
    DirichletMultinomialInput:
      type: object
      properties:
        family:
          type: string
          enum:
          - dirichlet_multinomial
        n:
          type: integer
          format: int64
          minimum: 0
          maximum: 9007199254740992
          description: the number of trials
        alpha:
          type: array
          items:
            type: number
            format: double
            exclusiveMinimum: 0
          description: each category's weight
        labels:
          type: array
          items:
            type: string
          description: the categories' names; "0", "1", … if left out
      description: How n draws fall into categories whose shares are Dirichlet(alpha). Each label names a variable.
      required:
      - family
      - n
      - alpha
      additionalProperties: false
    Distribution:
      description: In canonical form. Any route takes it back unchanged.
      oneOf:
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
      - $ref: '#/components/schemas/MultivariateNormalGamma'
      - $ref: '#/components/schemas/Mixture'
      discriminator:
        propertyName: family
        mapping:
          normal_gamma: '#/components/schemas/NormalGamma'
          normal: '#/components/schemas/Normal'
          gamma: '#/components/schemas/Gamma'
          beta: '#/components/schemas/Beta'
          student_t: '#/components/schemas/StudentT'
          binomial: '#/components/schemas/Binomial'
          poisson: '#/components/schemas/Poisson'
          beta_binomial: '#/components/schemas/BetaBinomial'
          negative_binomial: '#/components/schemas/NegativeBinomial'
          exponential: '#/components/schemas/Exponential'
          inverse_gamma: '#/components/schemas/InverseGamma'
          lognormal: '#/components/schemas/Lognormal'
          log_student_t: '#/components/schemas/LogStudentT'
          weibull: '#/components/schemas/Weibull'
          beta_prime: '#/components/schemas/BetaPrime'
          uniform: '#/components/schemas/Uniform'
          pareto: '#/components/schemas/Pareto'
          beta_negative_binomial: '#/components/schemas/BetaNegativeBinomial'
          normal_inverse_gamma: '#/components/schemas/NormalInverseGamma'
          dirichlet: '#/components/schemas/Dirichlet'
          dirichlet_multinomial: '#/components/schemas/DirichletMultinomial'
          multivariate_normal_gamma: '#/components/schemas/MultivariateNormalGamma'
          mixture: '#/components/schemas/Mixture'
    DistributionInput:
      description: With any one spelling of each parameter.
      oneOf:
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
      - $ref: '#/components/schemas/MultivariateNormalGammaInput'
      - $ref: '#/components/schemas/MixtureInput'
      discriminator:
        propertyName: family
        mapping:
          normal_gamma: '#/components/schemas/NormalGammaInput'
          normal: '#/components/schemas/NormalInput'
          gamma: '#/components/schemas/GammaInput'
          beta: '#/components/schemas/BetaInput'
          student_t: '#/components/schemas/StudentTInput'
          binomial: '#/components/schemas/BinomialInput'
          poisson: '#/components/schemas/PoissonInput'
          beta_binomial: '#/components/schemas/BetaBinomialInput'
          negative_binomial: '#/components/schemas/NegativeBinomialInput'
          exponential: '#/components/schemas/ExponentialInput'
          inverse_gamma: '#/components/schemas/InverseGammaInput'
          lognormal: '#/components/schemas/LognormalInput'
          log_student_t: '#/components/schemas/LogStudentTInput'
          weibull: '#/components/schemas/WeibullInput'
          beta_prime: '#/components/schemas/BetaPrimeInput'
          uniform: '#/components/schemas/UniformInput'
          pareto: '#/components/schemas/ParetoInput'
          beta_negative_binomial: '#/components/schemas/BetaNegativeBinomialInput'
          normal_inverse_gamma: '#/components/schemas/NormalInverseGammaInput'
          dirichlet: '#/components/schemas/DirichletInput'
          dirichlet_multinomial: '#/components/schemas/DirichletMultinomialInput'
          multivariate_normal_gamma: '#/components/schemas/MultivariateNormalGammaInput'
          mixture: '#/components/schemas/MixtureInput'
    Estimate:
      anyOf:
      - $ref: '#/components/schemas/Real'
      - type: 'null'
      - type: object
        additionalProperties:
          anyOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
    Estimates:
      type: object
      properties:
        bayes:
          $ref: '#/components/schemas/Estimate'
          description: The posterior mean.
        map:
          $ref: '#/components/schemas/Estimate'
          description: The posterior mode.
        mle:
          $ref: '#/components/schemas/Estimate'
          description: The maximum-likelihood estimate; null without data.
      required:
      - bayes
      - map
      - mle
      description: By variable for a joint posterior.
    Exponential:
      type: object
      properties:
        family:
          type: string
          enum:
          - exponential
        rate:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the inverse of the scale
      description: 'Density rate·exp(−rate·x): the wait for an event that comes at a constant rate. Give rate, or scale = 1/rate, the mean.'
      required:
      - family
      - rate
      additionalProperties: false
    ExponentialInput:
      type: object
      properties:
        family:
          type: string
          enum:
          - exponential
        rate:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the inverse of the scale
        scale:
          type: number
          format: double
          exclusiveMinimum: 0
          description: 1/rate
      description: 'Density rate·exp(−rate·x): the wait for an event that comes at a constant rate. Give rate, or scale = 1/rate, the mean.'
      required:
      - family
      additionalProperties: false
    Families:
      type: object
      properties:
        families:
          type: array
          items:
            $ref: '#/components/schemas/FamilyEntry'
      required:
      - families
    FamilyEntry:
      type: object
      properties:
        name:
          type: string
        aliases:
          type: array
          items:
            type: string
        kind:
          $ref: '#/components/schemas/Kind'
        description:
          type: string
        parameters:
          type: array
          items:
            $ref: '#/components/schemas/Parameter'
        from_beliefs:
          type: boolean
          description: Whether /prior finds a member from beliefs.
        example:
          $ref: '#/components/schemas/DistributionInput'
      required:
      - name
      - aliases
      - kind
      - description
      - parameters
      - from_beliefs
      - example
    Figure:
      type: string
      enum:
      - mean
      - lower
      - upper
      description: 'A figure of a group''s posterior: its mean, or an end of its interval.'
    Forms:
      type: object
      properties: {}
      $defs:
        upload:
          type: object
          required:
          - table
          properties:
            request:
              type: string
              contentMediaType: application/json
              description: The JSON body, whose columns read the table.
            table:
              type: string
              format: binary
              description: CSV, or an Arrow stream or file.
    Gamma:
      type: object
      properties:
        family:
          type: string
          enum:
          - gamma
        shape:
          type: number
          format: double
          exclusiveMinimum: 0
          description: as a prior, the number of events seen
        rate:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the inverse of the scale
      description: Density ∝ x^(shape−1)·exp(−rate·x), for a positive quantity such as a rate or a precision. Give shape, and rate or scale = 1/rate; books use beta for either, so that name is not taken.
      required:
      - family
      - shape
      - rate
      additionalProperties: false
    GammaInput:
      type: object
      properties:
        family:
          type: string
          enum:
          - gamma
        shape:
          type: number
          format: double
          exclusiveMinimum: 0
          description: as a prior, the number of events seen
        rate:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the inverse of the scale
        scale:
          type: number
          format: double
          exclusiveMinimum: 0
          description: 1/rate
      description: Density ∝ x^(shape−1)·exp(−rate·x), for a positive quantity such as a rate or a precision. Give shape, and rate or scale = 1/rate; books use beta for either, so that name is not taken.
      required:
      - family
      - shape
      additionalProperties: false
    Goal:
      type: string
      enum:
      - maximize
      - minimize
      description: Default maximize.
    GridAnswer:
      type: object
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
              $ref: '#/components/schemas/Real'
          description: The points of each dimension.
        values:
          type: array
          items:
            anyOf:
            - type: array
              items:
                anyOf:
                - type: array
                  items:
                    $ref: '#/components/schemas/Real'
                - $ref: '#/components/schemas/Real'
            - $ref: '#/components/schemas/Real'
        max:
          description: The largest finite value.
          anyOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
      required:
      - dims
      - axes
      - values
      - max
    GridAnswerOrBatch:
      oneOf:
      - $ref: '#/components/schemas/GridAnswer'
      - type: array
        items:
          $ref: '#/components/schemas/GridAnswer'
    GridRequest:
      type: object
      properties:
        distribution:
          $ref: '#/components/schemas/DistributionInput'
        axes:
          type:
          - object
          - 'null'
          additionalProperties:
            anyOf:
            - type: array
              items:
                type: number
                format: double
            - $ref: '#/components/schemas/Spaced'
          description: By variable; x if there is only one. What is left out is chosen to show the shape.
        log:
          type:
          - boolean
          - 'null'
          description: Whether to return the log density.
        sweep:
          anyOf:
          - $ref: '#/components/schemas/Sweep'
          - type: 'null'
          description: One frame for each value of a parameter, on shared axes.
        digits:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 1
          maximum: 17
          description: Rounds real results to this many significant digits, in JSON and CSV. Distributions stay exact.
        missing:
          anyOf:
          - $ref: '#/components/schemas/Missing'
          - type: 'null'
          description: Leaves out the table's rows that have an empty or NA cell in a used column.
        decimal:
          anyOf:
          - $ref: '#/components/schemas/DecimalMark'
          - type: 'null'
          description: The decimal mark of the table's numbers, where they do not show it.
        header:
          type:
          - boolean
          - 'null'
          description: Whether the table's first row names its columns, where that does not show.
      required:
      - distribution
      additionalProperties: false
    GridRequestOrBatch:
      oneOf:
      - $ref: '#/components/schemas/GridRequest'
      - type: array
        items:
          $ref: '#/components/schemas/GridRequest'
    GroupLikelihood:
      type: string
      enum:
      - binomial
      - bernoulli
      - poisson
      - normal
    Groups:
      anyOf:
      - $ref: '#/components/schemas/Split'
      - title: GroupFields
        type: object
        properties:
          successes:
            description: the successes, in all or in each batch
            anyOf:
            - type: array
              items:
                type: integer
                format: int64
                minimum: 0
                maximum: 9007199254740992
            - type: integer
              format: int64
              minimum: 0
              maximum: 9007199254740992
            - $ref: '#/components/schemas/TableColumn'
          trials:
            description: the trials, likewise
            anyOf:
            - type: array
              items:
                type: integer
                format: int64
                minimum: 0
                maximum: 9007199254740992
            - type: integer
              format: int64
              minimum: 0
              maximum: 9007199254740992
            - $ref: '#/components/schemas/TableColumn'
          counts:
            description: the events, in all or in each period
            anyOf:
            - type: array
              items:
                type: integer
                format: int64
                minimum: 0
                maximum: 9007199254740992
            - type: integer
              format: int64
              minimum: 0
              maximum: 9007199254740992
            - $ref: '#/components/schemas/TableColumn'
          exposure:
            description: the time or size watched, likewise; default 1
            anyOf:
            - type: array
              items:
                type: number
                format: double
                minimum: 0
            - type: number
              format: double
              minimum: 0
            - $ref: '#/components/schemas/TableColumn'
          mean:
            description: each group's estimate
            anyOf:
            - type: array
              items:
                type: number
                format: double
            - type: number
              format: double
            - $ref: '#/components/schemas/TableColumn'
          se:
            description: its standard error
            anyOf:
            - type: array
              items:
                type: number
                format: double
                exclusiveMinimum: 0
            - type: number
              format: double
              exclusiveMinimum: 0
            - $ref: '#/components/schemas/TableColumn'
          names:
            description: one name a group
            anyOf:
            - type: array
              items:
                type: string
            - $ref: '#/components/schemas/TableColumn'
        additionalProperties: false
    Health:
      type: object
      properties:
        status:
          type: string
          description: Always ok.
      required:
      - status
    InverseGamma:
      type: object
      properties:
        family:
          type: string
          enum:
          - inverse_gamma
        shape:
          type: number
          format: double
          exclusiveMinimum: 0
          description: as a prior, half the number of values seen
        scale:
          type: number
          format: double
          exclusiveMinimum: 0
          description: as a prior, half their sum of squares
      description: 'Density ∝ x^(−shape−1)·exp(−scale/x): the reciprocal of a gamma variable whose rate is scale. The prior of a variance.'
      required:
      - family
      - shape
      - scale
      additionalProperties: false
    InverseGammaInput:
      type: object
      properties:
        family:
          type: string
          enum:
          - inverse_gamma
        shape:
          type: number
          format: double
          exclusiveMinimum: 0
          description: as a prior, half the number of values seen
        scale:
          type: number
          format: double
          exclusiveMinimum: 0
          description: as a prior, half their sum of squares
      description: 'Density ∝ x^(−shape−1)·exp(−scale/x): the reciprocal of a gamma variable whose rate is scale. The prior of a variance.'
      required:
      - family
      - shape
      - scale
      additionalProperties: false
    JointSummary:
      type: object
      properties:
        mean:
          type: object
          additionalProperties:
            anyOf:
            - $ref: '#/components/schemas/Real'
            - type: 'null'
          description: The marginals' means.
        variance:
          type: object
          additionalProperties:
            anyOf:
            - $ref: '#/components/schemas/Real'
            - type: 'null'
          description: The marginals' variances.
        mode:
          type: object
          additionalProperties:
            anyOf:
            - $ref: '#/components/schemas/Real'
            - type: 'null'
          description: The joint mode.
        entropy:
          description: In nats, where it has a closed form.
          anyOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
        marginals:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/Described'
          description: Each variable by itself.
        mu_given_mean_lambda:
          anyOf:
          - $ref: '#/components/schemas/Described'
          - type: 'null'
          description: The normal of mu where lambda is at its mean.
        sigma:
          anyOf:
          - $ref: '#/components/schemas/Sigma'
          - type: 'null'
          description: The data's standard deviation.
        correlation:
          type:
          - array
          - 'null'
          items:
            type: array
            items:
              $ref: '#/components/schemas/Real'
          description: The correlations of a regression's coefficients at any one lambda, by rows in the order of its labels.
      required:
      - mean
      - variance
      - mode
      - marginals
      description: The summary of several variables.
    Kind:
      description: |-
        - `continuous`: Real numbers.
        - `discrete`: Counts.
        - `joint`: Rows of named variables.
        - `mixture`: Whatever its components' are.
      type: string
      enum:
      - continuous
      - discrete
      - joint
      - mixture
    Likelihood:
      description: A name, or an object if it has known parameters; /models lists them.
      anyOf:
      - type: string
        enum:
        - binomial
        - bernoulli
        - poisson
        - normal
        - lognormal
        - exponential
        - gamma
        - weibull
        - geometric
        - negative_binomial
        - uniform
        - categorical
        - multinomial
        - linear
      - title: KnownLikelihood
        type: object
        properties:
          family:
            type: string
            enum:
            - binomial
            - bernoulli
            - poisson
            - normal
            - lognormal
            - exponential
            - gamma
            - weibull
            - geometric
            - negative_binomial
            - uniform
            - categorical
            - multinomial
            - linear
          sd:
            description: the standard deviation
            type: number
            format: double
            exclusiveMinimum: 0
          variance:
            description: sd²
            type: number
            format: double
            exclusiveMinimum: 0
          precision:
            description: 1/sd²
            type: number
            format: double
            exclusiveMinimum: 0
          mean:
            description: the known mean
            type: number
            format: double
          shape:
            description: the data's known shape
            type: number
            format: double
            exclusiveMinimum: 0
          r:
            description: the number of successes waited for, which need not be whole
            type: number
            format: double
            exclusiveMinimum: 0
          intercept:
            description: whether there is a constant term; true if left out
            type: boolean
        required:
        - family
        additionalProperties: false
    LogStudentT:
      type: object
      properties:
        family:
          type: string
          enum:
          - log_student_t
        df:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the degrees of freedom
        loc:
          type: number
          format: double
          description: the centre
        scale:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the stretch
      description: A positive quantity whose logarithm is Student-t; df, loc and scale describe the logarithm. It has a pole at 0 and an infinite mean.
      required:
      - family
      - df
      - loc
      - scale
      additionalProperties: false
    LogStudentTInput:
      type: object
      properties:
        family:
          type: string
          enum:
          - log_student_t
        df:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the degrees of freedom
        loc:
          type: number
          format: double
          description: the centre; default 0
        scale:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the stretch; default 1
      description: A positive quantity whose logarithm is Student-t; df, loc and scale describe the logarithm. It has a pole at 0 and an infinite mean.
      required:
      - family
      - df
      additionalProperties: false
    Lognormal:
      type: object
      properties:
        family:
          type: string
          enum:
          - lognormal
        meanlog:
          type: number
          format: double
          description: the mean of the logarithm
        sdlog:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the standard deviation of the logarithm
      description: A positive quantity whose logarithm is normal. meanlog and sdlog describe the logarithm.
      required:
      - family
      - meanlog
      - sdlog
      additionalProperties: false
    LognormalInput:
      type: object
      properties:
        family:
          type: string
          enum:
          - lognormal
        meanlog:
          type: number
          format: double
          description: the mean of the logarithm
        sdlog:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the standard deviation of the logarithm
      description: A positive quantity whose logarithm is normal. meanlog and sdlog describe the logarithm.
      required:
      - family
      - meanlog
      - sdlog
      additionalProperties: false
    LogpdfAnswer:
      type: object
      properties:
        values:
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/Real'
          - $ref: '#/components/schemas/Real'
          description: A number for a number, and an array for an array.
      required:
      - values
    LogpdfAnswerOrBatch:
      oneOf:
      - $ref: '#/components/schemas/LogpdfAnswer'
      - type: array
        items:
          $ref: '#/components/schemas/LogpdfAnswer'
    LogpdfRequest:
      type: object
      properties:
        distribution:
          $ref: '#/components/schemas/DistributionInput'
        x:
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/Real'
          - $ref: '#/components/schemas/Real'
          - $ref: '#/components/schemas/TableColumn'
          - type: object
            additionalProperties:
              anyOf:
              - type: array
                items:
                  $ref: '#/components/schemas/Real'
              - $ref: '#/components/schemas/Real'
              - $ref: '#/components/schemas/TableColumn'
          description: A number or an array; for a joint distribution, one of those for each variable.
        digits:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 1
          maximum: 17
          description: Rounds real results to this many significant digits, in JSON and CSV. Distributions stay exact.
        missing:
          anyOf:
          - $ref: '#/components/schemas/Missing'
          - type: 'null'
          description: Leaves out the table's rows that have an empty or NA cell in a used column.
        decimal:
          anyOf:
          - $ref: '#/components/schemas/DecimalMark'
          - type: 'null'
          description: The decimal mark of the table's numbers, where they do not show it.
        header:
          type:
          - boolean
          - 'null'
          description: Whether the table's first row names its columns, where that does not show.
      required:
      - distribution
      - x
      additionalProperties: false
    LogpdfRequestOrBatch:
      oneOf:
      - $ref: '#/components/schemas/LogpdfRequest'
      - type: array
        items:
          $ref: '#/components/schemas/LogpdfRequest'
    Missing:
      type: string
      enum:
      - drop
    Mixture:
      type: object
      properties:
        family:
          type: string
          enum:
          - mixture
        weights:
          type: array
          items:
            type: number
            format: double
            minimum: 0
          description: each component's weight; they are scaled to sum to 1
        components:
          type: array
          items:
            $ref: '#/components/schemas/Distribution'
          description: the distributions; nested mixtures are flattened
      description: 'A weighted average of distributions of one kind. As a prior it says: one of these, with these odds.'
      required:
      - family
      - weights
      - components
      additionalProperties: false
    MixtureInput:
      type: object
      properties:
        family:
          type: string
          enum:
          - mixture
        weights:
          type: array
          items:
            type: number
            format: double
            minimum: 0
          description: each component's weight; they are scaled to sum to 1
        components:
          type: array
          items:
            $ref: '#/components/schemas/DistributionInput'
          description: the distributions; nested mixtures are flattened
      description: 'A weighted average of distributions of one kind. As a prior it says: one of these, with these odds.'
      required:
      - family
      - weights
      - components
      additionalProperties: false
    ModelEntry:
      type: object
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
          type:
          - string
          - 'null'
          description: The prior used when none is given.
        values:
          type: string
          description: 'What a data array holds: binary, counts, numbers or labels.'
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
          description: A /posterior request.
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
    Models:
      type: object
      properties:
        models:
          type: array
          items:
            $ref: '#/components/schemas/ModelEntry'
      required:
      - models
    MomentsAnswer:
      anyOf:
      - $ref: '#/components/schemas/ScalarSummary'
        description: Of one number.
      - $ref: '#/components/schemas/JointSummary'
        description: Of several variables.
      description: The summary of any distribution.
    MomentsAnswerOrBatch:
      oneOf:
      - $ref: '#/components/schemas/MomentsAnswer'
      - type: array
        items:
          $ref: '#/components/schemas/MomentsAnswer'
    MomentsRequest:
      type: object
      properties:
        distribution:
          $ref: '#/components/schemas/DistributionInput'
        level:
          type:
          - number
          - 'null'
          format: double
          exclusiveMinimum: 0
          exclusiveMaximum: 1
          description: The probability that each interval holds. Default 0.95.
        digits:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 1
          maximum: 17
          description: Rounds real results to this many significant digits, in JSON and CSV. Distributions stay exact.
        missing:
          anyOf:
          - $ref: '#/components/schemas/Missing'
          - type: 'null'
          description: Leaves out the table's rows that have an empty or NA cell in a used column.
        decimal:
          anyOf:
          - $ref: '#/components/schemas/DecimalMark'
          - type: 'null'
          description: The decimal mark of the table's numbers, where they do not show it.
        header:
          type:
          - boolean
          - 'null'
          description: Whether the table's first row names its columns, where that does not show.
      required:
      - distribution
      additionalProperties: false
    MomentsRequestOrBatch:
      oneOf:
      - $ref: '#/components/schemas/MomentsRequest'
      - type: array
        items:
          $ref: '#/components/schemas/MomentsRequest'
    MonitorAnswer:
      type: object
      properties:
        expected:
          type: array
          items:
            anyOf:
            - $ref: '#/components/schemas/Real'
            - type: 'null'
          description: The predictive's mean, or its median where that is not finite.
        lower:
          type: array
          items:
            anyOf:
            - $ref: '#/components/schemas/Real'
            - type: 'null'
          description: The predictive's interval.
        upper:
          type: array
          items:
            anyOf:
            - $ref: '#/components/schemas/Real'
            - type: 'null'
        tail:
          type: array
          items:
            anyOf:
            - $ref: '#/components/schemas/Real'
            - type: 'null'
          description: Twice the predictive's smaller tail, the value included; at most 1.
        alarms:
          type: array
          items:
            type: integer
            format: int64
            minimum: 0
          description: The indexes whose tail is under alarm.
        state:
          $ref: '#/components/schemas/MonitorState'
          description: The next call's state.
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Warning'
          description: What reading a table did not find.
      required:
      - expected
      - lower
      - upper
      - tail
      - alarms
      - state
      - warnings
      description: Each column is null until there is a predictive.
    MonitorAnswerOrBatch:
      oneOf:
      - $ref: '#/components/schemas/MonitorAnswer'
      - type: array
        items:
          $ref: '#/components/schemas/MonitorAnswer'
    MonitorConstant:
      type: object
      properties:
        value:
          type: number
          format: double
        times:
          type: number
          format: double
          minimum: 1
      required:
      - value
      - times
      description: A value, and how many times it was seen.
      additionalProperties: false
    MonitorRequest:
      type: object
      properties:
        data:
          $ref: '#/components/schemas/Data'
          description: One entry a step, in order.
        likelihood:
          anyOf:
          - $ref: '#/components/schemas/Likelihood'
          - type: 'null'
          description: Default normal, or the state's.
        prior:
          anyOf:
          - $ref: '#/components/schemas/DistributionInput'
          - type: 'null'
          description: For the first call. The reference prior if left out.
        state:
          anyOf:
          - $ref: '#/components/schemas/MonitorStateInput'
          - type: 'null'
          description: The last call's, to go on from there. The fields below default to what it holds.
        discount:
          type:
          - number
          - 'null'
          format: double
          exclusiveMinimum: 0
          maximum: 1
          description: What is left of the past after each step. Default 0.99 where the prior takes one.
        dispersion:
          type:
          - number
          - 'null'
          format: double
          minimum: 1
          description: The predictive's variance over the model's. Estimated if left out; at 1, every value is learned as it is.
        alarm:
          type:
          - number
          - 'null'
          format: double
          exclusiveMinimum: 0
          exclusiveMaximum: 1
          description: The tail under which a value raises an alarm. Default 0.001.
        level:
          type:
          - number
          - 'null'
          format: double
          exclusiveMinimum: 0
          exclusiveMaximum: 1
          description: The probability that each interval holds. Default 0.95.
        digits:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 1
          maximum: 17
          description: Rounds real results to this many significant digits, in JSON and CSV. Distributions stay exact.
        missing:
          anyOf:
          - $ref: '#/components/schemas/Missing'
          - type: 'null'
          description: Leaves out the table's rows that have an empty or NA cell in a used column.
        decimal:
          anyOf:
          - $ref: '#/components/schemas/DecimalMark'
          - type: 'null'
          description: The decimal mark of the table's numbers, where they do not show it.
        header:
          type:
          - boolean
          - 'null'
          description: Whether the table's first row names its columns, where that does not show.
      required:
      - data
      additionalProperties: false
    MonitorRequestOrBatch:
      oneOf:
      - $ref: '#/components/schemas/MonitorRequest'
      - type: array
        items:
          $ref: '#/components/schemas/MonitorRequest'
    MonitorRounding:
      type: object
      properties:
        last:
          type:
          - number
          - 'null'
          format: double
          description: The latest value.
        gap:
          type:
          - number
          - 'null'
          format: double
          exclusiveMinimum: 0
          description: The least difference between two unequal values in a row.
        ties:
          type: boolean
          description: Whether two in a row were equal.
      required:
      - ties
      description: What shows that measurements are rounded.
      additionalProperties: false
    MonitorScatter:
      type: object
      properties:
        ratio:
          type: number
          format: double
          minimum: 0
          description: The values' variance over the likelihood's.
        weight:
          type: number
          format: double
          minimum: 0
          description: How many values that is worth.
        size:
          type: number
          format: double
          exclusiveMinimum: 0
          description: Their mean trials or exposure.
      required:
      - ratio
      - weight
      - size
      description: The running estimate of the dispersion.
      additionalProperties: false
    MonitorState:
      type: object
      properties:
        format:
          type: integer
          format: int64
          minimum: 0
          description: '1.'
        likelihood:
          $ref: '#/components/schemas/Likelihood'
        discount:
          $ref: '#/components/schemas/Real'
        dispersion:
          description: Null if it is estimated.
          anyOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
        alarm:
          $ref: '#/components/schemas/Real'
        level:
          $ref: '#/components/schemas/Real'
        posterior:
          anyOf:
          - $ref: '#/components/schemas/Distribution'
          - type: 'null'
          description: Null while the values leave it improper.
        constant:
          anyOf:
          - $ref: '#/components/schemas/MonitorConstant'
          - type: 'null'
          description: The one value seen so far, while the posterior is null.
        scatter:
          $ref: '#/components/schemas/MonitorScatter'
        rounding:
          $ref: '#/components/schemas/MonitorRounding'
        first:
          anyOf:
          - $ref: '#/components/schemas/MonitorSteps'
          - type: 'null'
          description: The values since a start without a prior; null from the twelfth on.
        run:
          $ref: '#/components/schemas/MonitorSteps'
          description: The latest values, as far back as all are unusual; at most five.
      required:
      - format
      - likelihood
      - discount
      - dispersion
      - alarm
      - level
      - posterior
      - constant
      - scatter
      - rounding
      - first
      - run
      description: All that a monitor needs to go on. Store it whole, and send it back as it is.
    MonitorStateInput:
      type: object
      properties:
        format:
          type: integer
          format: int64
          minimum: 1
          maximum: 1
        likelihood:
          $ref: '#/components/schemas/Likelihood'
        discount:
          type: number
          format: double
          exclusiveMinimum: 0
          maximum: 1
        dispersion:
          type:
          - number
          - 'null'
          format: double
          minimum: 1
        alarm:
          type: number
          format: double
          exclusiveMinimum: 0
          exclusiveMaximum: 1
        level:
          type: number
          format: double
          exclusiveMinimum: 0
          exclusiveMaximum: 1
        posterior:
          anyOf:
          - $ref: '#/components/schemas/DistributionInput'
          - type: 'null'
        constant:
          anyOf:
          - $ref: '#/components/schemas/MonitorConstant'
          - type: 'null'
        scatter:
          $ref: '#/components/schemas/MonitorScatter'
        rounding:
          $ref: '#/components/schemas/MonitorRounding'
        first:
          anyOf:
          - $ref: '#/components/schemas/MonitorSteps'
          - type: 'null'
        run:
          $ref: '#/components/schemas/MonitorSteps'
      required:
      - format
      - likelihood
      - discount
      - alarm
      - level
      - scatter
      - rounding
      - run
      description: A state as an earlier call gave it.
      additionalProperties: false
    MonitorSteps:
      type: object
      properties:
        values:
          type: array
          items:
            type: number
            format: double
        sizes:
          type: array
          items:
            type: number
            format: double
          description: The trials or exposure of each; 1 for a likelihood that has none.
      required:
      - values
      - sizes
      description: Some values of the series.
      additionalProperties: false
    MultivariateNormalGamma:
      type: object
      properties:
        family:
          type: string
          enum:
          - multivariate_normal_gamma
        labels:
          type: array
          items:
            type: string
          description: the coefficients' names; "0", "1", … if left out
        m:
          type: array
          items:
            type: number
            format: double
          description: their centres
        root:
          type: array
          items:
            type: array
            items:
              type: number
              format: double
          description: the upper-triangular R, by rows
        a:
          type: number
          format: double
          exclusiveMinimum: 0
          description: 'the precision''s shape: half the number of values behind it'
        b:
          type: number
          format: double
          exclusiveMinimum: 0
          description: 'the precision''s rate: half their sum of squares'
      description: 'A regression''s coefficients w and its noise''s precision lambda: N(w | m, (lambda·RᵀR)⁻¹) · Gamma(lambda | shape a, rate b). Give R as root, or RᵀR as precision.'
      required:
      - family
      - labels
      - m
      - root
      - a
      - b
      additionalProperties: false
    MultivariateNormalGammaInput:
      type: object
      properties:
        family:
          type: string
          enum:
          - multivariate_normal_gamma
        labels:
          type: array
          items:
            type: string
          description: the coefficients' names; "0", "1", … if left out
        m:
          type: array
          items:
            type: number
            format: double
          description: their centres
        root:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
                format: double
            - type: number
              format: double
          description: the upper-triangular R, by rows
        precision:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type: number
                format: double
            - type: number
              format: double
          description: RᵀR or its diagonal, in place of root
        a:
          type: number
          format: double
          exclusiveMinimum: 0
          description: 'the precision''s shape: half the number of values behind it'
        b:
          type: number
          format: double
          exclusiveMinimum: 0
          description: 'the precision''s rate: half their sum of squares'
      description: 'A regression''s coefficients w and its noise''s precision lambda: N(w | m, (lambda·RᵀR)⁻¹) · Gamma(lambda | shape a, rate b). Give R as root, or RᵀR as precision.'
      required:
      - family
      - m
      - a
      - b
      additionalProperties: false
    NamedQuantity:
      type: string
      enum:
      - mean
      - median
      - sd
      - parameter
    NegativeBinomial:
      type: object
      properties:
        family:
          type: string
          enum:
          - negative_binomial
        r:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the number of successes waited for, which need not be whole
        mean:
          type: number
          format: double
          minimum: 0
          description: the mean count
      description: The number of failures before the r-th success, or a Poisson count with a gamma rate. Give r, and mean or the chance of success p, where mean = r(1−p)/p.
      required:
      - family
      - r
      - mean
      additionalProperties: false
    NegativeBinomialInput:
      type: object
      properties:
        family:
          type: string
          enum:
          - negative_binomial
        r:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the number of successes waited for, which need not be whole
        mean:
          type: number
          format: double
          minimum: 0
          description: the mean count
        p:
          type: number
          format: double
          exclusiveMinimum: 0
          maximum: 1
          description: 'the chance of success: mean = r(1−p)/p'
      description: The number of failures before the r-th success, or a Poisson count with a gamma rate. Give r, and mean or the chance of success p, where mean = r(1−p)/p.
      required:
      - family
      - r
      additionalProperties: false
    Normal:
      type: object
      properties:
        family:
          type: string
          enum:
          - normal
        mean:
          type: number
          format: double
          description: the centre
        sd:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the standard deviation
      description: The bell curve around mean. Give its spread as one of sd, variance or precision.
      required:
      - family
      - mean
      - sd
      additionalProperties: false
    NormalGamma:
      type: object
      properties:
        family:
          type: string
          enum:
          - normal_gamma
        m:
          type: number
          format: double
          description: the centre of mu
        beta:
          type: number
          format: double
          exclusiveMinimum: 0
          description: how many values m is worth
        a:
          type: number
          format: double
          exclusiveMinimum: 0
          description: 'the precision''s shape: half the number of values behind it'
        b:
          type: number
          format: double
          exclusiveMinimum: 0
          description: 'the precision''s rate: half their sum of squares'
      description: 'A normal''s mean mu and precision lambda: N(mu | m, 1/(beta·lambda)) · Gamma(lambda | shape a, rate b). m is mu''s centre (mu0 elsewhere), beta its weight (kappa, lambda or nu elsewhere), a the shape (alpha elsewhere) and b the rate (often beta elsewhere).'
      required:
      - family
      - m
      - beta
      - a
      - b
      additionalProperties: false
    NormalGammaInput:
      type: object
      properties:
        family:
          type: string
          enum:
          - normal_gamma
        m:
          type: number
          format: double
          description: the centre of mu
        beta:
          type: number
          format: double
          exclusiveMinimum: 0
          description: how many values m is worth
        a:
          type: number
          format: double
          exclusiveMinimum: 0
          description: 'the precision''s shape: half the number of values behind it'
        b:
          type: number
          format: double
          exclusiveMinimum: 0
          description: 'the precision''s rate: half their sum of squares'
      description: 'A normal''s mean mu and precision lambda: N(mu | m, 1/(beta·lambda)) · Gamma(lambda | shape a, rate b). m is mu''s centre (mu0 elsewhere), beta its weight (kappa, lambda or nu elsewhere), a the shape (alpha elsewhere) and b the rate (often beta elsewhere).'
      required:
      - family
      - m
      - beta
      - a
      - b
      additionalProperties: false
    NormalInput:
      type: object
      properties:
        family:
          type: string
          enum:
          - normal
        mean:
          type: number
          format: double
          description: the centre
        sd:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the standard deviation
        variance:
          type: number
          format: double
          exclusiveMinimum: 0
          description: sd²
        precision:
          type: number
          format: double
          exclusiveMinimum: 0
          description: 1/sd²
      description: The bell curve around mean. Give its spread as one of sd, variance or precision.
      required:
      - family
      - mean
      additionalProperties: false
    NormalInverseGamma:
      type: object
      properties:
        family:
          type: string
          enum:
          - normal_inverse_gamma
        m:
          type: number
          format: double
          description: the centre of mu
        beta:
          type: number
          format: double
          exclusiveMinimum: 0
          description: how many values m is worth
        a:
          type: number
          format: double
          exclusiveMinimum: 0
          description: 'the precision''s shape: half the number of values behind it'
        b:
          type: number
          format: double
          exclusiveMinimum: 0
          description: 'the precision''s rate: half their sum of squares'
      description: 'A normal''s mean mu and variance: N(mu | m, variance/beta) · InverseGamma(variance | shape a, scale b). The four parameters are those of normal_gamma.'
      required:
      - family
      - m
      - beta
      - a
      - b
      additionalProperties: false
    NormalInverseGammaInput:
      type: object
      properties:
        family:
          type: string
          enum:
          - normal_inverse_gamma
        m:
          type: number
          format: double
          description: the centre of mu
        beta:
          type: number
          format: double
          exclusiveMinimum: 0
          description: how many values m is worth
        a:
          type: number
          format: double
          exclusiveMinimum: 0
          description: 'the precision''s shape: half the number of values behind it'
        b:
          type: number
          format: double
          exclusiveMinimum: 0
          description: 'the precision''s rate: half their sum of squares'
      description: 'A normal''s mean mu and variance: N(mu | m, variance/beta) · InverseGamma(variance | shape a, scale b). The four parameters are those of normal_gamma.'
      required:
      - family
      - m
      - beta
      - a
      - b
      additionalProperties: false
    Parameter:
      type: object
      properties:
        name:
          type: string
        description:
          type: string
        type:
          type: string
          description: number or boolean; for an array numbers, outcomes, labels, matrix or distributions; named for columns by name.
        constraint:
          type:
          - string
          - 'null'
          description: The rule for each number, in words.
        integer:
          type:
          - boolean
          - 'null'
        minimum:
          description: The least allowed number, if there is one.
          anyOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
        maximum:
          description: The greatest.
          anyOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
        default:
          anyOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
        alternatives:
          type: array
          items:
            $ref: '#/components/schemas/Parameter'
          description: Other ways to give it; use exactly one.
      required:
      - name
      - description
      - type
      - alternatives
    Pareto:
      type: object
      properties:
        family:
          type: string
          enum:
          - pareto
        shape:
          type: number
          format: double
          exclusiveMinimum: 0
          description: as a prior, the number of values seen
        minimum:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the least possible value
      description: P(X > x) = (minimum/x)^shape from minimum on. The prior of a uniform's upper end.
      required:
      - family
      - shape
      - minimum
      additionalProperties: false
    ParetoInput:
      type: object
      properties:
        family:
          type: string
          enum:
          - pareto
        shape:
          type: number
          format: double
          exclusiveMinimum: 0
          description: as a prior, the number of values seen
        minimum:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the least possible value
      description: P(X > x) = (minimum/x)^shape from minimum on. The prior of a uniform's upper end.
      required:
      - family
      - shape
      - minimum
      additionalProperties: false
    PdfAnswer:
      type: object
      properties:
        values:
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/Real'
          - $ref: '#/components/schemas/Real'
          description: A number for a number, and an array for an array.
      required:
      - values
    PdfAnswerOrBatch:
      oneOf:
      - $ref: '#/components/schemas/PdfAnswer'
      - type: array
        items:
          $ref: '#/components/schemas/PdfAnswer'
    PdfRequest:
      type: object
      properties:
        distribution:
          $ref: '#/components/schemas/DistributionInput'
        x:
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/Real'
          - $ref: '#/components/schemas/Real'
          - $ref: '#/components/schemas/TableColumn'
          - type: object
            additionalProperties:
              anyOf:
              - type: array
                items:
                  $ref: '#/components/schemas/Real'
              - $ref: '#/components/schemas/Real'
              - $ref: '#/components/schemas/TableColumn'
          description: A number or an array; for a joint distribution, one of those for each variable.
        digits:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 1
          maximum: 17
          description: Rounds real results to this many significant digits, in JSON and CSV. Distributions stay exact.
        missing:
          anyOf:
          - $ref: '#/components/schemas/Missing'
          - type: 'null'
          description: Leaves out the table's rows that have an empty or NA cell in a used column.
        decimal:
          anyOf:
          - $ref: '#/components/schemas/DecimalMark'
          - type: 'null'
          description: The decimal mark of the table's numbers, where they do not show it.
        header:
          type:
          - boolean
          - 'null'
          description: Whether the table's first row names its columns, where that does not show.
      required:
      - distribution
      - x
      additionalProperties: false
    PdfRequestOrBatch:
      oneOf:
      - $ref: '#/components/schemas/PdfRequest'
      - type: array
        items:
          $ref: '#/components/schemas/PdfRequest'
    PlanAnswer:
      type: object
      properties:
        more:
          type: array
          items:
            $ref: '#/components/schemas/Real'
        probability_decided:
          type: array
          items:
            $ref: '#/components/schemas/Real'
          description: At each size, the chance that one arm or the other wins.
        arms:
          type: array
          items:
            $ref: '#/components/schemas/PlannedArm'
        needed:
          description: The size from which on that chance stays at the power or above; null if there is none.
          anyOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Warning'
      required:
      - more
      - probability_decided
      - arms
      - needed
      - warnings
    PlanAnswerOrBatch:
      oneOf:
      - $ref: '#/components/schemas/PlanAnswer'
      - type: array
        items:
          $ref: '#/components/schemas/PlanAnswer'
    PlanRequest:
      type: object
      properties:
        arms:
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/PlannedArmInput'
          - $ref: '#/components/schemas/Split'
          description: Exactly two.
        likelihood:
          anyOf:
          - $ref: '#/components/schemas/GroupLikelihood'
          - type: 'null'
          description: binomial, poisson or normal. If left out, as in /compare.
        prior:
          anyOf:
          - $ref: '#/components/schemas/DistributionInput'
          - type: 'null'
          description: The reference prior if left out.
        goal:
          anyOf:
          - $ref: '#/components/schemas/Goal'
          - type: 'null'
        dispersion:
          type:
          - number
          - 'null'
          format: double
          minimum: 1
          description: The data's variance over the likelihood's, from here on too. If left out, that of each arm's data so far.
        threshold:
          type:
          - number
          - 'null'
          format: double
          exclusiveMinimum: 0
          exclusiveMaximum: 1
          description: An arm wins when its probability_best passes this. Default 0.975.
        more:
          anyOf:
          - type: array
            items:
              type: number
              format: double
          - type: number
            format: double
          - $ref: '#/components/schemas/TableColumn'
          - type: 'null'
          description: New trials, exposure or values for each arm. If left out, sizes that show the curve.
        power:
          type:
          - number
          - 'null'
          format: double
          exclusiveMinimum: 0
          exclusiveMaximum: 1
          description: The chance of a winner to aim for. Default 0.8.
        digits:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 1
          maximum: 17
          description: Rounds real results to this many significant digits, in JSON and CSV. Distributions stay exact.
        missing:
          anyOf:
          - $ref: '#/components/schemas/Missing'
          - type: 'null'
          description: Leaves out the table's rows that have an empty or NA cell in a used column.
        decimal:
          anyOf:
          - $ref: '#/components/schemas/DecimalMark'
          - type: 'null'
          description: The decimal mark of the table's numbers, where they do not show it.
        header:
          type:
          - boolean
          - 'null'
          description: Whether the table's first row names its columns, where that does not show.
      required:
      - arms
      additionalProperties: false
    PlanRequestOrBatch:
      oneOf:
      - $ref: '#/components/schemas/PlanRequest'
      - type: array
        items:
          $ref: '#/components/schemas/PlanRequest'
    PlannedArm:
      type: object
      properties:
        name:
          type: string
        dispersion:
          description: New data counts 1/dispersion times.
          $ref: '#/components/schemas/Real'
        probability_wins:
          type: array
          items:
            $ref: '#/components/schemas/Real'
      required:
      - name
      - dispersion
      - probability_wins
    PlannedArmInput:
      type: object
      properties:
        name:
          type: string
        data:
          anyOf:
          - $ref: '#/components/schemas/Data'
          - type: 'null'
          description: Its data so far.
        distribution:
          anyOf:
          - $ref: '#/components/schemas/DistributionInput'
          - type: 'null'
          description: Its posterior so far, instead of data.
        prior:
          anyOf:
          - $ref: '#/components/schemas/DistributionInput'
          - type: 'null'
          description: This arm's own prior.
        assume:
          anyOf:
          - type: number
            format: double
          - $ref: '#/components/schemas/TrueNormal'
          - type: 'null'
          description: Its true chance, rate, or mean and sd. If left out, new data follows its posterior.
        weight:
          type:
          - number
          - 'null'
          format: double
          exclusiveMinimum: 0
          description: Its new units for each one of more. Default 1.
      required:
      - name
      additionalProperties: false
    Poisson:
      type: object
      properties:
        family:
          type: string
          enum:
          - poisson
        rate:
          type: number
          format: double
          minimum: 0
          description: the mean count
      description: The number of events when rate of them are expected.
      required:
      - family
      - rate
      additionalProperties: false
    PoissonInput:
      type: object
      properties:
        family:
          type: string
          enum:
          - poisson
        rate:
          type: number
          format: double
          minimum: 0
          description: the mean count
      description: The number of events when rate of them are expected.
      required:
      - family
      - rate
      additionalProperties: false
    PosteriorAnswer:
      type: object
      properties:
        posterior:
          $ref: '#/components/schemas/Distribution'
          description: The next call's prior.
        estimates:
          $ref: '#/components/schemas/Estimates'
        summary:
          $ref: '#/components/schemas/Summary'
        predictive:
          anyOf:
          - $ref: '#/components/schemas/Described'
          - type: 'null'
          description: The distribution of new data; null for a regression, unless predict gives one row as numbers.
        predictions:
          anyOf:
          - $ref: '#/components/schemas/Predictions'
          - type: 'null'
          description: Of a regression whose predict gives columns.
        log_evidence:
          description: The log probability of the data under the prior; null if that is improper.
          anyOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Warning'
          description: Signs that the model does not fit the data.
      required:
      - posterior
      - estimates
      - summary
      - predictive
      - log_evidence
      - warnings
    PosteriorAnswerOrBatch:
      oneOf:
      - $ref: '#/components/schemas/PosteriorAnswer'
      - type: array
        items:
          $ref: '#/components/schemas/PosteriorAnswer'
    PosteriorRequest:
      type: object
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
          type:
          - number
          - 'null'
          format: double
          exclusiveMinimum: 0
          exclusiveMaximum: 1
          description: The probability that each interval holds. Default 0.95.
        dispersion:
          type:
          - number
          - 'null'
          format: double
          minimum: 1
          description: 'The data''s variance over the likelihood''s: the data counts 1/dispersion times. Default 1.'
        discount:
          type:
          - number
          - 'null'
          format: double
          exclusiveMinimum: 0
          maximum: 1
          description: Weakens the prior first, so that old data is forgotten. Default 1.
        digits:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 1
          maximum: 17
          description: Rounds real results to this many significant digits, in JSON and CSV. Distributions stay exact.
        missing:
          anyOf:
          - $ref: '#/components/schemas/Missing'
          - type: 'null'
          description: Leaves out the table's rows that have an empty or NA cell in a used column.
        decimal:
          anyOf:
          - $ref: '#/components/schemas/DecimalMark'
          - type: 'null'
          description: The decimal mark of the table's numbers, where they do not show it.
        header:
          type:
          - boolean
          - 'null'
          description: Whether the table's first row names its columns, where that does not show.
      required:
      - likelihood
      - data
      additionalProperties: false
    PosteriorRequestOrBatch:
      oneOf:
      - $ref: '#/components/schemas/PosteriorRequest'
      - type: array
        items:
          $ref: '#/components/schemas/PosteriorRequest'
    Predict:
      type: object
      properties:
        trials:
          type: integer
          format: int64
          minimum: 0
          maximum: 9007199254740992
          description: the number of new trials; default 1
        exposure:
          type: number
          format: double
          minimum: 0
          description: the exposure of the new count; default 1
        x:
          $ref: '#/components/schemas/Predictors'
          description: the new predictors, as numbers or as columns
      additionalProperties: false
    Predictions:
      type: object
      properties:
        mean:
          type: array
          items:
            $ref: '#/components/schemas/Real'
          description: The line.
        lower:
          type: array
          items:
            $ref: '#/components/schemas/Real'
          description: The interval of a new y.
        upper:
          type: array
          items:
            $ref: '#/components/schemas/Real'
        mean_lower:
          type: array
          items:
            $ref: '#/components/schemas/Real'
          description: The interval of the line.
        mean_upper:
          type: array
          items:
            $ref: '#/components/schemas/Real'
      required:
      - mean
      - lower
      - upper
      - mean_lower
      - mean_upper
      description: One number for each new row.
    Predictors:
      type: object
      additionalProperties:
        anyOf:
        - type: array
          items:
            type: number
            format: double
        - type: number
          format: double
        - $ref: '#/components/schemas/TableColumn'
    PriorAnswer:
      type: object
      properties:
        prior:
          $ref: '#/components/schemas/Distribution'
        summary:
          $ref: '#/components/schemas/Summary'
        log_evidence:
          description: Of the groups under this prior.
          anyOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
        overall:
          anyOf:
          - $ref: '#/components/schemas/Quantiles'
          - type: 'null'
          description: The mean of the groups' population.
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Warning'
      required:
      - prior
      - summary
      - warnings
    PriorAnswerOrBatch:
      oneOf:
      - $ref: '#/components/schemas/PriorAnswer'
      - type: array
        items:
          $ref: '#/components/schemas/PriorAnswer'
    PriorRequest:
      type: object
      properties:
        family:
          type:
          - string
          - 'null'
          description: beta, gamma or normal, with quantiles or with mean and sd; or normal_gamma, with mu and sigma.
        quantiles:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Belief'
          description: Two are met exactly, and more as closely as they can be.
        mean:
          type:
          - number
          - 'null'
          format: double
        sd:
          type:
          - number
          - 'null'
          format: double
          exclusiveMinimum: 0
        mu:
          anyOf:
          - $ref: '#/components/schemas/Beliefs'
          - type: 'null'
          description: Where the data's mean lies.
        sigma:
          anyOf:
          - $ref: '#/components/schemas/Beliefs'
          - type: 'null'
          description: Where its standard deviation lies.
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
          type:
          - number
          - 'null'
          format: double
          exclusiveMinimum: 0
          exclusiveMaximum: 1
          description: The probability that each interval holds. Default 0.95.
        digits:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 1
          maximum: 17
          description: Rounds real results to this many significant digits, in JSON and CSV. Distributions stay exact.
        missing:
          anyOf:
          - $ref: '#/components/schemas/Missing'
          - type: 'null'
          description: Leaves out the table's rows that have an empty or NA cell in a used column.
        decimal:
          anyOf:
          - $ref: '#/components/schemas/DecimalMark'
          - type: 'null'
          description: The decimal mark of the table's numbers, where they do not show it.
        header:
          type:
          - boolean
          - 'null'
          description: Whether the table's first row names its columns, where that does not show.
      additionalProperties: false
    PriorRequestOrBatch:
      oneOf:
      - $ref: '#/components/schemas/PriorRequest'
      - type: array
        items:
          $ref: '#/components/schemas/PriorRequest'
    Problem:
      type: object
      properties:
        title:
          type: string
          description: The status phrase.
        status:
          type: integer
          format: int64
          minimum: 0
          maximum: 65535
        detail:
          type: string
          description: The value, the rule and the way out.
        code:
          $ref: '#/components/schemas/Code'
        pointer:
          type: string
          description: A JSON Pointer into the request.
      required:
      - title
      - status
      - detail
      - code
      - pointer
      description: A refusal, as RFC 9457 has it.
    QuantileAnswer:
      type: object
      properties:
        values:
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/Real'
          - $ref: '#/components/schemas/Real'
          description: A number for a number, and an array for an array.
      required:
      - values
    QuantileAnswerOrBatch:
      oneOf:
      - $ref: '#/components/schemas/QuantileAnswer'
      - type: array
        items:
          $ref: '#/components/schemas/QuantileAnswer'
    QuantileQuantity:
      type: object
      properties:
        quantile:
          type: number
          format: double
          exclusiveMinimum: 0
          exclusiveMaximum: 1
          description: The share of the data that lies below it.
      required:
      - quantile
      additionalProperties: false
    QuantileRequest:
      type: object
      properties:
        distribution:
          $ref: '#/components/schemas/DistributionInput'
        p:
          anyOf:
          - type: array
            items:
              type: number
              format: double
              minimum: 0
              maximum: 1
          - type: number
            format: double
            minimum: 0
            maximum: 1
          - $ref: '#/components/schemas/TableColumn'
        tail:
          anyOf:
          - $ref: '#/components/schemas/Side'
          - type: 'null'
        digits:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 1
          maximum: 17
          description: Rounds real results to this many significant digits, in JSON and CSV. Distributions stay exact.
        missing:
          anyOf:
          - $ref: '#/components/schemas/Missing'
          - type: 'null'
          description: Leaves out the table's rows that have an empty or NA cell in a used column.
        decimal:
          anyOf:
          - $ref: '#/components/schemas/DecimalMark'
          - type: 'null'
          description: The decimal mark of the table's numbers, where they do not show it.
        header:
          type:
          - boolean
          - 'null'
          description: Whether the table's first row names its columns, where that does not show.
      required:
      - distribution
      - p
      additionalProperties: false
    QuantileRequestOrBatch:
      oneOf:
      - $ref: '#/components/schemas/QuantileRequest'
      - type: array
        items:
          $ref: '#/components/schemas/QuantileRequest'
    Quantiles:
      type: object
      properties:
        median:
          description: The median.
          $ref: '#/components/schemas/Real'
        interval:
          type: array
          items:
            $ref: '#/components/schemas/Real'
          minItems: 2
          maxItems: 2
          description: The equal-tailed interval.
      required:
      - median
      - interval
      description: The middle and the ends of an uncertain number.
    RankAnswer:
      type: object
      properties:
        prior:
          $ref: '#/components/schemas/Distribution'
        overall:
          anyOf:
          - $ref: '#/components/schemas/Quantiles'
          - type: 'null'
          description: The mean of the groups' population; null if a prior fixes that.
        items:
          $ref: '#/components/schemas/RankedItems'
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Warning'
          description: Signs that the model does not fit the data.
      required:
      - prior
      - overall
      - items
      - warnings
    RankAnswerOrBatch:
      oneOf:
      - $ref: '#/components/schemas/RankAnswer'
      - type: array
        items:
          $ref: '#/components/schemas/RankAnswer'
    RankRequest:
      type: object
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
          - $ref: '#/components/schemas/Figure'
          - type: 'null'
          description: The figure to sort by. Default mean.
        top:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 0
          maximum: 9007199254740992
          description: How many groups to return. Default all.
        order:
          anyOf:
          - $ref: '#/components/schemas/Direction'
          - type: 'null'
          description: Default descending.
        level:
          type:
          - number
          - 'null'
          format: double
          exclusiveMinimum: 0
          exclusiveMaximum: 1
          description: The probability that each interval holds. Default 0.95.
        digits:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 1
          maximum: 17
          description: Rounds real results to this many significant digits, in JSON and CSV. Distributions stay exact.
        missing:
          anyOf:
          - $ref: '#/components/schemas/Missing'
          - type: 'null'
          description: Leaves out the table's rows that have an empty or NA cell in a used column.
        decimal:
          anyOf:
          - $ref: '#/components/schemas/DecimalMark'
          - type: 'null'
          description: The decimal mark of the table's numbers, where they do not show it.
        header:
          type:
          - boolean
          - 'null'
          description: Whether the table's first row names its columns, where that does not show.
      required:
      - likelihood
      - groups
      additionalProperties: false
    RankRequestOrBatch:
      oneOf:
      - $ref: '#/components/schemas/RankRequest'
      - type: array
        items:
          $ref: '#/components/schemas/RankRequest'
    RankedItems:
      type: object
      properties:
        index:
          type: array
          items:
            type: integer
            format: int64
            minimum: 0
          description: Places in the input, from 0.
        name:
          type:
          - array
          - 'null'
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
      required:
      - index
      - mean
      - lower
      - upper
      description: Columns in order, with ties in input order.
    Real:
      anyOf:
      - type: number
        format: double
      - type: string
        enum:
        - Infinity
        - -Infinity
        title: Infinite
    RopeInput:
      type: object
      properties:
        difference:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Real'
          minItems: 2
          maxItems: 2
          description: Of arm − baseline.
        lift:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Real'
          minItems: 2
          maxItems: 2
          description: 'Of arm / baseline − 1: 0.02 is 2%.'
      description: 'A region of practical equivalence: one of the two, as its low and its high end.'
      additionalProperties: false
    SampleAnswer:
      type: object
      properties:
        seed:
          type: integer
          format: int64
          minimum: 0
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
      required:
      - seed
      - values
    SampleAnswerOrBatch:
      oneOf:
      - $ref: '#/components/schemas/SampleAnswer'
      - type: array
        items:
          $ref: '#/components/schemas/SampleAnswer'
    SampleRequest:
      type: object
      properties:
        distribution:
          $ref: '#/components/schemas/DistributionInput'
        n:
          type: integer
          format: int64
          minimum: 0
          maximum: 9007199254740992
          description: The number of draws.
        seed:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 0
          description: Picked by the server if left out.
        digits:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 1
          maximum: 17
          description: Rounds real results to this many significant digits, in JSON and CSV. Distributions stay exact.
        missing:
          anyOf:
          - $ref: '#/components/schemas/Missing'
          - type: 'null'
          description: Leaves out the table's rows that have an empty or NA cell in a used column.
        decimal:
          anyOf:
          - $ref: '#/components/schemas/DecimalMark'
          - type: 'null'
          description: The decimal mark of the table's numbers, where they do not show it.
        header:
          type:
          - boolean
          - 'null'
          description: Whether the table's first row names its columns, where that does not show.
      required:
      - distribution
      - n
      additionalProperties: false
    SampleRequestOrBatch:
      oneOf:
      - $ref: '#/components/schemas/SampleRequest'
      - type: array
        items:
          $ref: '#/components/schemas/SampleRequest'
    ScalarSummary:
      type: object
      properties:
        mean:
          anyOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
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
          description: Null where there is no single one.
          anyOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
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
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Real'
          minItems: 2
          maxItems: 2
          description: The highest-density interval of a continuous family; null where that region is not one interval.
        entropy:
          description: In nats, of a continuous family.
          anyOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
        log_normalizer:
          description: Of a beta or a gamma.
          anyOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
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
      description: The summary of one number. A moment is infinite where it diverges one way, and null where it is undefined.
    Segment:
      type: object
      properties:
        start:
          type: integer
          format: int64
          minimum: 0
          description: Its first index.
        end:
          type: integer
          format: int64
          minimum: 0
          description: The index past its last.
        posterior:
          $ref: '#/components/schemas/Distribution'
          description: Of its parameters. A line's is a multivariate_normal_gamma over intercept and index.
      required:
      - start
      - end
      - posterior
      description: A stretch with no change in it.
    Shares:
      type: object
      properties:
        below:
          $ref: '#/components/schemas/Real'
        inside:
          $ref: '#/components/schemas/Real'
        above:
          $ref: '#/components/schemas/Real'
      required:
      - below
      - inside
      - above
      description: Probabilities, which sum to 1 whatever the goal.
    Side:
      type: string
      enum:
      - lower
      - upper
      description: lower, the default, is P(X ≤ x); upper is P(X > x).
    Sigma:
      type: object
      properties:
        mean:
          description: Its mean.
          $ref: '#/components/schemas/Real'
        at_mean_lambda:
          description: Its value where lambda is at its mean.
          $ref: '#/components/schemas/Real'
        median:
          description: Its median.
          $ref: '#/components/schemas/Real'
        interval:
          type: array
          items:
            $ref: '#/components/schemas/Real'
          minItems: 2
          maxItems: 2
          description: Its equal-tailed interval.
      required:
      - mean
      - at_mean_lambda
      - median
      - interval
      description: Figures on sigma = 1/√lambda, the data's standard deviation.
    Spaced:
      type: object
      properties:
        start:
          type:
          - number
          - 'null'
          format: double
          description: The first point.
        stop:
          type:
          - number
          - 'null'
          format: double
          description: The last point.
        num:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 0
          maximum: 9007199254740992
          description: The number of points. Default 200, and 25 in a sweep.
      description: Evenly spaced points.
      additionalProperties: false
    Split:
      type: object
      properties:
        by:
          type: string
          description: The column.
        data:
          $ref: '#/components/schemas/Data'
          description: Each one's data, whose columns read its rows.
      required:
      - by
      - data
      description: One for each value of a table's column, so named, in sorted order.
      additionalProperties: false
    StudentT:
      type: object
      properties:
        family:
          type: string
          enum:
          - student_t
        df:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the degrees of freedom
        loc:
          type: number
          format: double
          description: the centre
        scale:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the stretch
      description: 'A bell curve with power tails: loc + scale·T, where T has df degrees of freedom. scale is not the standard deviation.'
      required:
      - family
      - df
      - loc
      - scale
      additionalProperties: false
    StudentTInput:
      type: object
      properties:
        family:
          type: string
          enum:
          - student_t
        df:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the degrees of freedom
        loc:
          type: number
          format: double
          description: the centre; default 0
        scale:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the stretch; default 1
      description: 'A bell curve with power tails: loc + scale·T, where T has df degrees of freedom. scale is not the standard deviation.'
      required:
      - family
      - df
      additionalProperties: false
    Summary:
      anyOf:
      - $ref: '#/components/schemas/ScalarSummary'
        description: Of one number.
      - $ref: '#/components/schemas/JointSummary'
        description: Of several variables.
      description: The summary of any distribution.
    Sweep:
      type: object
      properties:
        parameter:
          type: string
          description: The parameter, as the distribution spells it.
        values:
          anyOf:
          - type: array
            items:
              type: number
              format: double
          - $ref: '#/components/schemas/Spaced'
          description: Its value in each frame.
      required:
      - parameter
      - values
      additionalProperties: false
    TableAnswer:
      type: object
      properties:
        rows:
          type: integer
          format: int64
          minimum: 0
        columns:
          type: array
          items:
            $ref: '#/components/schemas/ColumnEntry'
        header:
          type: boolean
          description: Whether the names come from a header line; otherwise they are "column 1" and so on.
        numbers:
          type: array
          items:
            type: array
            items:
              $ref: '#/components/schemas/Real'
          description: The columns that were asked for, in that order.
        counts:
          type: array
          items:
            type: array
            items:
              $ref: '#/components/schemas/Real'
        labels:
          type: array
          items:
            type: array
            items:
              type: string
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Warning'
      required:
      - rows
      - columns
      - header
      - numbers
      - counts
      - labels
      - warnings
    TableAnswerOrBatch:
      oneOf:
      - $ref: '#/components/schemas/TableAnswer'
      - type: array
        items:
          $ref: '#/components/schemas/TableAnswer'
    TableColumn:
      type: object
      properties:
        column:
          type: string
          description: Its name, in any letter case.
        equals:
          anyOf:
          - type: string
          - type: number
            format: double
          - type: boolean
          - type: 'null'
          description: Makes it 1 where the cell is this, and otherwise 0.
      required:
      - column
      description: A column of the request's table, wherever an array may stand.
      additionalProperties: false
    TableRequest:
      type: object
      properties:
        numbers:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/TableColumn'
          description: Columns to return as numbers.
        counts:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/TableColumn'
          description: Columns to return as counts.
        labels:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/TableColumn'
          description: Columns to return as text.
        digits:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 1
          maximum: 17
          description: Rounds real results to this many significant digits, in JSON and CSV. Distributions stay exact.
        missing:
          anyOf:
          - $ref: '#/components/schemas/Missing'
          - type: 'null'
          description: Leaves out the table's rows that have an empty or NA cell in a used column.
        decimal:
          anyOf:
          - $ref: '#/components/schemas/DecimalMark'
          - type: 'null'
          description: The decimal mark of the table's numbers, where they do not show it.
        header:
          type:
          - boolean
          - 'null'
          description: Whether the table's first row names its columns, where that does not show.
      additionalProperties: false
    TableRequestOrBatch:
      oneOf:
      - $ref: '#/components/schemas/TableRequest'
      - type: array
        items:
          $ref: '#/components/schemas/TableRequest'
    TrueNormal:
      type: object
      properties:
        mean:
          type: number
          format: double
        sd:
          type: number
          format: double
          exclusiveMinimum: 0
      required:
      - mean
      - sd
      additionalProperties: false
    Uniform:
      type: object
      properties:
        family:
          type: string
          enum:
          - uniform
        lower:
          type: number
          format: double
          description: the least possible value
        upper:
          type: number
          format: double
          description: the greatest possible value, above lower
      description: A flat density from lower to upper.
      required:
      - family
      - lower
      - upper
      additionalProperties: false
    UniformInput:
      type: object
      properties:
        family:
          type: string
          enum:
          - uniform
        lower:
          type: number
          format: double
          description: the least possible value
        upper:
          type: number
          format: double
          description: the greatest possible value, above lower
      description: A flat density from lower to upper.
      required:
      - family
      - lower
      - upper
      additionalProperties: false
    Versus:
      type: object
      properties:
        probability_better:
          description: The probability that the arm is better, in the sense of the goal.
          $ref: '#/components/schemas/Real'
        difference:
          $ref: '#/components/schemas/Difference'
          description: arm − baseline.
        lift:
          anyOf:
          - $ref: '#/components/schemas/Quantiles'
          - type: 'null'
          description: arm / baseline − 1; null where P(baseline ≤ 0) > 1e-6.
        rope:
          anyOf:
          - $ref: '#/components/schemas/Shares'
          - type: 'null'
          description: Where the difference or lift lies against the region that was asked about.
        log_bayes_factor:
          description: For "the two differ" against "they are the same"; null under an improper or per-arm prior.
          anyOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
      required:
      - probability_better
      - difference
      - lift
      - log_bayes_factor
      description: An arm against the baseline.
    Warning:
      type: object
      properties:
        code:
          $ref: '#/components/schemas/WarningCode'
          description: Its kind.
        detail:
          type: string
          description: The figures, and what to do.
        arm:
          type:
          - string
          - 'null'
          description: In a comparison, the arm's name.
      required:
      - code
      - detail
      description: A doubt about an answer that is nevertheless computed as asked.
    WarningCode:
      type: string
      enum:
      - overdispersion
      - prior_data_conflict
      - poor_fit
      - no_data
      - rows_dropped
      - no_match
      description: The kinds of doubt.
    Weibull:
      type: object
      properties:
        family:
          type: string
          enum:
          - weibull
        shape:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the power of time in the cumulative hazard
        scale:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the age by which 63% have failed
      description: 'P(X > x) = exp(−(x/scale)^shape): a lifetime whose hazard rises if shape > 1 and falls if shape < 1.'
      required:
      - family
      - shape
      - scale
      additionalProperties: false
    WeibullInput:
      type: object
      properties:
        family:
          type: string
          enum:
          - weibull
        shape:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the power of time in the cumulative hazard
        scale:
          type: number
          format: double
          exclusiveMinimum: 0
          description: the age by which 63% have failed
      description: 'P(X > x) = exp(−(x/scale)^shape): a lifetime whose hazard rises if shape > 1 and falls if shape < 1.'
      required:
      - family
      - shape
      - scale
      additionalProperties: false
