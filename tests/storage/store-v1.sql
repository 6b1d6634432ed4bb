-- A store as format version 1 wrote it. Every later release must load it, so never change it.
BEGIN TRANSACTION;
CREATE TABLE bodyx_formats (
	name VARCHAR(64) NOT NULL,
	version INTEGER NOT NULL,
	PRIMARY KEY (name)
);
INSERT INTO "bodyx_formats" VALUES('bodyx_templates',1);
CREATE TABLE bodyx_templates (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	spider VARCHAR(255) NOT NULL,
	host VARCHAR(300) NOT NULL,
	event VARCHAR(16) NOT NULL,
	at VARCHAR(32) NOT NULL,
	template TEXT NOT NULL,
	preview TEXT
);
INSERT INTO "bodyx_templates" VALUES(1,'notices','example.test','learned','2026-12-26T06:30:59+00:00','{"body": "//div[@class=\"content\"]", "exclude": [], "exclude_links": false, "title": "//h1", "published": "//div[@class=\"info\"]", "source": "//div[@class=\"info\"]", "author": null, "split": false, "boxes": ["div.content", "div.main"], "min_chars": 109, "max_link_share": 0, "always_dated": true, "reliability": 0.959, "url_shapes": ["/notice/*.html"], "pages": 5, "agreeing": 5}','{"url": "http://example.test/notice/4.html", "lines": [["other", "首页 通知公告办事指南"], ["title", "关于第5批办公家具项目的招标公告"], ["time", "发布时间：2024-03-05"], ["source", "来源：市财政局"], ["body", "根据工作需要，现对第5批办公家具项目进行公开招标，欢迎符合条件的单位参加。"], ["body", "本项目预算为124万元，办公家具的服务期为一年，具体要求详见招标文件。"], ["body", "有意参加第5批项目的单位，请携带营业执照到市政务服务中心三楼领取文件。"], ["other", "版权所有 © 2023 青川市人民政府 地址：建设路18号"]]}');
CREATE INDEX bodyx_templates_site ON bodyx_templates (spider, host);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('bodyx_templates',1);
COMMIT;
