"""Words by which the notices of one project differ."""

import re

# A project that is put out to tender again.
ROUND = re.compile(r"第?[二三四五2-5]次(?:招标|采购)?(?!供水)|重新(?:招标|采购)|重招")
# A change that puts the deadline off.
POSTPONED = re.compile("延期|延长|推迟|暂停")
# A site adds one of these to a call's title, as in 【已终止】, and may leave the page as it was.
STOPPED = re.compile("终止|中止|取消|撤销|作废|废标|流标|暂停")
STOPPED_TAG = re.compile(rf"[【\[［〔(（]\s*(?:项目)?已?(?:{STOPPED.pattern})\s*[】\]］〕)）]")
# After a buyer's name, it says that the buyer is no subordinate unit.
HEAD_OFFICE = "本级"
# Headings of the column that has the user's name for a site.
SITE_NAME = ("name", "site", "名称", "网站", "网站名称", "站点", "站点名称")
