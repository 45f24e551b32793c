"""Tapping The Reckoners' city, whose targets are named by what they do and then by what they show."""


def aim(phone, *names):
    for name in names:
        named = phone.page.locator(".spoken").and_(phone.page.get_by_text(name, exact=True))
        phone.tap(phone.page.locator("button").filter(has=named).or_(phone.find(name)))
    return phone
