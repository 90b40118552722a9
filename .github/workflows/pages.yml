# Builds the web page with its compiler, and publishes it to GitHub Pages. Choose "GitHub Actions" as the source
# under the repository's Settings > Pages. This workflow has passed actionlint, but has not been run.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - name: Install what the actions need
        run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates curl git xz-utils zstd
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - name: Keep the compiler's build, which takes most of the time
        uses: actions/cache@v4
        with:
          path: build-web
          key: web-${{ hashFiles('packaging/web/**') }}
      - run: ./run web --compiler --build-only
      # Name your own lessons, scenes, presets and talks before --out.
      - run: ./run site --out public
      - uses: actions/upload-pages-artifact@v3
        with:
          path: public

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
