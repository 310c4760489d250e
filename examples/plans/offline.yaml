# yaml-language-server: $schema=../../packages/cli/plan.schema.json
# Needs only Node. One task is taken over and one is a gap, so it exits with 3.
#   npm run -s understudy -- run examples/plans/offline.yaml --html report.html

x-node: &node { type: command, timeout: 30s, retry: { attempts: 2, delay: 200ms } }

agents:
  catalogue:
    <<: *node
    command: [node, -e, "console.log({ tea: 4.5 }[process.argv[1]] ?? process.exit(1))", --, "{input}"]
    fallbacks: [mirror]
  mirror:
    <<: *node
    command: [node, -e, "console.log({ gin: 21 }[process.argv[1]] ?? process.exit(1))", --, "{input}"]
  add:
    <<: *node
    command: [node, -e, "console.log(JSON.parse(process.argv[1]).reduce((a, b) => a + b))", --, "{input}"]
    as: json

tasks:
  tea: { agent: catalogue, input: tea, expects: the price of tea }
  gin: { agent: catalogue, input: gin, expects: the price of gin }
  rum: { agent: catalogue, input: rum, expects: the price of rum }
  total: { agent: add, input: "[{tea}, {gin}]", after: [tea, gin] }
