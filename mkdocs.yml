site_name: batchlab
site_description: A reproducer lab for HTCondor and Slurm
use_directory_urls: false  # so that site/index.html opens from the disk
theme:
  name: mkdocs
  highlightjs: false  # it would be fetched from another site
  navigation_depth: 3
plugins: [search]
hooks: [manual/hooks.py]
watch: [README.md, CHANGELOG.md]
markdown_extensions:
  - attr_list
  - toc: {permalink: true}
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - Home: index.md
  - Guides:
      - guides/reproduce.md
      - guides/compare.md
      - guides/nightly.md
      - guides/upgrade.md
      - guides/ticket.md
  - Reference:
      - commands.md
      - interfaces.md
      - json.md
      - catalog.md
      - releases.md
      - verdicts.md
      - compare.md
      - nightly.md
      - upgrade.md
      - upgrade-sites.md
      - replay.md
      - triage.md
      - hunt.md
      - run-folder.md
      - glossary.md
  - Writing cases:
      - cases.md
      - case-keys.md
      - checks.md
      - components.md
      - clock.md
      - vm.md
      - scenarios.md
      - pytest.md
  - Machines:
      - engines.md
      - cluster.md
      - platforms.md
      - benchmarks.md
  - Project:
      - contributing.md
      - architecture.md
      - CHANGELOG.md
