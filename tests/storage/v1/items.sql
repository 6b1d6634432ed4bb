-- From the demo sites, as format version 1 wrote it. Every later release must load it, so never change it.
BEGIN TRANSACTION;
CREATE TABLE bodyx_formats (
	name VARCHAR(64) NOT NULL, 
	version INTEGER NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "bodyx_formats" VALUES('bodyx_items',1);
CREATE TABLE bodyx_items (
	url_hash VARCHAR(64) NOT NULL, 
	url TEXT, 
	spider TEXT, 
	crawled_at VARCHAR(32) NOT NULL, 
	title TEXT, 
	published TEXT, 
	source TEXT, 
	author TEXT, 
	body TEXT, 
	body_html TEXT, 
	body_markdown TEXT, 
	attachments TEXT, 
	images TEXT, 
	bodyx TEXT, 
	extra TEXT, 
	PRIMARY KEY (url_hash)
);
INSERT INTO "bodyx_items" VALUES('feae4dee90884bbb04d5fafaec56c4501539bdca3e2e91d4c01359782a406c69','http://127.0.0.1:18002/zbgg/20260003.html','notices','2026-12-27T07:47:34.909165+00:00','青川市档案柜采购项目公开招标公告','2026-03-03T10:00:00','青川市政府采购中心',NULL,'青川市政府采购中心受采购人委托，对档案柜采购项目进行公开招标，欢迎合格的供应商参加投标。
一、项目编号：QC2026-003
二、预算金额：13万元，资金来源：财政资金。
包号	名称	数量	最高限价（万元）
1	档案柜	30	3
2	安装与培训	1	10
三、投标截止时间：2026年4月3日9时30分。逾期送达的投标文件不予受理。
四、联系地址：青川市建设路18号政务服务大厅三楼。','<div><p>青川市政府采购中心受采购人委托，对档案柜采购项目进行公开招标，
欢迎合格的供应商参加投标。</p>
<p>一、项目编号：QC2026-003</p>
<p>二、预算金额：13万元，资金来源：财政资金。</p>
<table><tbody><tr><th>包号</th><th>名称</th><th>数量</th><th>最高限价（万元）</th></tr>
<tr><td>1</td><td><p>档案柜</p></td><td>30</td><td>3</td></tr>
<tr><td>2</td><td><p>安装与培训</p></td><td>1</td><td>10</td></tr></tbody></table>
<p>三、投标截止时间：2026年4月3日9时30分。逾期送达的投标文件不予受理。</p>
<p>四、联系地址：青川市建设路18号政务服务大厅三楼。</p></div>',NULL,'[{"name": "档案柜招标文件.pdf", "url": "http://127.0.0.1:18002/files/3.pdf"}]','[]','{"method": "site", "confidence": 0.952, "xpath": "//div[@id=\"zoom\"]", "reason": null}','{}');
INSERT INTO "bodyx_items" VALUES('156068b4ba1403ae94ef356650d10afa5f8b1fc29c4fba8eecbf459f8dc06598','http://127.0.0.1:18001/news/2026/101.html','notices','2026-12-27T07:47:35.796810+00:00','Council approves a second evening crossing for the harbour ferry','2026-03-01T09:30:00','Harbour Newswire',NULL,'The council has approved a second evening crossing for the harbour ferry, after a consultation that drew 57 replies. Work is due to start in the summer and should take about 4 weeks.
Local commuters had asked for the change for several years. They told the meeting that the harbour ferry is busier than it has ever been, and that the present arrangements no longer cope.
The cost will be met from this year''s maintenance budget, and the harbour ferry will stay open while the work is done. A progress report goes to the committee in the autumn.','<div>
<p>The council has approved a second evening crossing for the harbour ferry, after a consultation that drew 57 replies.
Work is due to start in the summer and should take about 4 weeks.</p>

<p>Local commuters had asked for the change for several years. They told the meeting that the harbour ferry
is busier than it has ever been, and that the present arrangements no longer cope.</p>
<p>The cost will be met from this year''s maintenance budget, and the harbour ferry will stay open while the
work is done. A progress report goes to the committee in the autumn.</p>

</div>',NULL,'[]','[]','{"method": "site", "confidence": 0.929, "xpath": "//div[@class=\"story-body\"]", "reason": null}','{}');
INSERT INTO "bodyx_items" VALUES('f70762460474335b6037e969b24c9e15aebee97477c0698563dc250942ddcc7f','http://127.0.0.1:18002/zbgg/20260010.html','notices','2026-12-27T07:47:35.686625+00:00','青川市课桌椅采购项目公开招标公告','2026-03-10T10:00:00','青川市政府采购中心',NULL,'青川市政府采购中心受采购人委托，对课桌椅采购项目进行公开招标，欢迎合格的供应商参加投标。
一、项目编号：QC2026-010
二、预算金额：110万元，资金来源：财政资金。
包号	名称	数量	最高限价（万元）
1	课桌椅	100	10
2	安装与培训	1	10
三、投标截止时间：2026年4月10日9时30分。逾期送达的投标文件不予受理。
四、联系地址：青川市建设路18号政务服务大厅三楼。','<div><div><p>青川市政府采购中心受采购人委托，对课桌椅采购项目进行公开招标，
欢迎合格的供应商参加投标。</p>
<p>一、项目编号：QC2026-010</p>
<p>二、预算金额：110万元，资金来源：财政资金。</p>
<table><tbody><tr><th>包号</th><th>名称</th><th>数量</th><th>最高限价（万元）</th></tr>
<tr><td>1</td><td><p>课桌椅</p></td><td>100</td><td>10</td></tr>
<tr><td>2</td><td><p>安装与培训</p></td><td>1</td><td>10</td></tr></tbody></table>
<p>三、投标截止时间：2026年4月10日9时30分。逾期送达的投标文件不予受理。</p>
<p>四、联系地址：青川市建设路18号政务服务大厅三楼。</p></div></div><div>附件：<a href="http://127.0.0.1:18002/files/10.pdf">课桌椅招标文件.pdf</a></div>',NULL,'[{"name": "课桌椅招标文件.pdf", "url": "http://127.0.0.1:18002/files/10.pdf"}]','[]','{"method": "search", "confidence": 0.976, "xpath": "//body", "reason": null}','{}');
COMMIT;
