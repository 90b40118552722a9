"""Opens an exported course in Chromium and uses it as a student would.

Usage: in_browser.py PAGE.html [PICTURE_FOLDER]. It needs Debian's chromium-driver and python3-selenium, so CI leaves it out.
"""

import sys
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

FAULTS = """
const all = (selector) => [...document.querySelectorAll(selector)];
all('details').forEach((each) => each.open = true);
const sideways = document.documentElement.scrollWidth > document.documentElement.clientWidth;
return [
  ...all('img').filter((each) => !each.naturalWidth || !each.alt).map((each) => 'a broken picture: ' + each.alt),
  ...all('a').filter((each) => !document.getElementById(each.hash.slice(1))).map((each) => 'a dead link: ' + each.href),
  ...performance.getEntriesByType('resource').map((each) => 'it fetches ' + each.name),
  ...(sideways ? ['the page scrolls sideways'] : []),
];
"""


def answer_by_keyboard(browser: Any) -> None:
    question = browser.find_element(By.XPATH, "//section[details[@class='choice']]")
    assert "Right." not in question.text and "No." not in question.text
    for choice in question.find_elements(By.CSS_SELECTOR, ".choice > summary"):
        choice.send_keys(Keys.ENTER)
    assert question.text.count("Right.") == 1 and "No." in question.text
    question.find_element(By.CSS_SELECTOR, ".answer > summary").send_keys(Keys.ENTER)


def main() -> int:
    options: Any = webdriver.ChromeOptions()
    for flag in ("--headless", "--no-sandbox", "--disable-background-networking", "--window-size=1100,1500"):
        options.add_argument(flag)
    with webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options) as browser:
        browser.get(Path(sys.argv[1]).resolve().as_uri())
        answer_by_keyboard(browser)
        faults: list[str] = []
        for width in (1100, 420):
            browser.set_window_size(width, 1500)
            if len(sys.argv) > 2:
                browser.execute_script("document.querySelector('.choice').parentNode.scrollIntoView()")
                browser.save_screenshot(f"{sys.argv[2]}/page-{width}.png")
            faults += browser.execute_script(FAULTS)
        pictures = len(browser.find_elements(By.TAG_NAME, "img"))
    print(
        "\n".join(faults) or f"{pictures} pictures load, each link leads somewhere, and nothing is fetched."
    )
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
