"""What stands around the body of a made-up page. "|" separates the choices in each entry."""

CHINESE = {
    "site": "市公共资源交易中心|政府采购网|县人民政府|滨海新闻网|学院招标办公室|每日财经",
    "menu": "首页|新闻中心|通知公告|政务公开|招标公告|中标公示|政策法规|办事指南|下载中心|联系我们|"
    "互动交流|财经|体育|机构概况|采购信息|专题",
    "here": "当前位置：|您的位置：|您现在的位置：|",
    "clock": "今天是：{day} 星期三|{day} 星期五|当前时间：{day} 10:21:07|欢迎访问本站！今天是{day}",
    "byline": "发布时间：{day}|发布时间：{day} 来源：{site}|来源：{site} 时间：{day} 浏览次数：318|"
    "{day} 09:30 {site}|发布日期：{day} 信息来源：{site} 作者：王明 【字号：大 中 小】|{day}|"
    "【信息时间：{day} 阅读次数：57】【我要打印】【关闭】|日期：{day} 14:02:11 点击：96|"
    "發布日期：{day} 來源：{site}|发布机构：{site} 发文日期：{day}|{day} 08:15 来源：{site}",
    "credit": "来源：{site}|作者：李华|文章来源：{site} 浏览次数：42|字体：[大 中 小]",
    "tools": "分享到：微信 微博 QQ空间|【打印本页】【关闭窗口】|扫一扫在手机打开当前页|"
    "扫描二维码，关注我们的微信公众号|责任编辑：张伟|（编辑：刘洋）|打印 收藏 返回顶部|分享|"
    "加入收藏 打印信息 我要纠错|我要报名 在线提问 返回列表|[返回] [打印]|审核：赵敏|【大 中 小】|"
    "登录后可查看更多信息，请先注册会员|转载请注明出处|"
    "点赞 12 评论 3|扫码关注，获取更多资讯|微信扫一扫，分享到朋友圈",
    "advert": "广告|广告：新品上市，限时优惠，立即抢购！|推广：下载客户端，查看更多精彩内容|"
    "赞助商链接|广告 开通会员，免费查看全部招标信息",
    "related": "相关阅读|相关新闻|相关链接：|推荐阅读|热门文章|最新公告|相关公告|猜你喜欢",
    "previous": "上一篇：|上一条：",
    "next": "下一篇：|下一条：",
    "pager": "首页 上一页 1 2 3 下一页 尾页|共128条 第1/7页 下一页|下一页|1 2 3 下一页",
    "legal": "免责声明：本网站所载信息仅供参考，不构成任何建议。|"
    "本站对信息的真实性、准确性和完整性不作任何保证，使用者据此操作，风险自担。|"
    "未经书面授权，任何单位和个人不得转载、摘编或以其他方式使用本站内容。|"
    "版权声明：凡注明来源为本网的作品，版权均属本网所有，违者将追究法律责任。|"
    "如因作品内容、版权和其他问题需要同本网联系的，请在三十日内进行。|"
    "声明：转载目的在于传递更多信息，并不代表本网赞同其观点。|"
    "因使用本网站信息而造成的任何损失，本网站不承担任何责任。",
    "footer": "版权所有 © 2023 {site}|主办单位：{site} 技术支持：信息中心|京ICP备00000000号|"
    "地址：人民路18号 邮编：100000 电话：010-00000000|网站标识码：0000000001 建议使用最新版浏览器|"
    "主办：{site} 承办：电子政务中心|备案号：粤ICP备000号 {site}",
    "nothing": "404 页面不存在|对不起，您访问的页面不存在或已被删除。|页面将在5秒后跳转到首页|"
    "用户登录|用户名：|密码：|验证码：|忘记密码？|请先登录后再查看|系统繁忙，请稍后再试。|"
    "访问出错了|抱歉，您没有权限访问该页面，请联系管理员。|请输入账号和密码登录系统。|正在加载，请稍候…",
    "about": "关于我们|单位简介|中心简介|联系我们|公司简介|温馨提示|本期导读",
    "card": "<tr><td>索引号：</td><td>000014349/2021-00012</td><td>主题分类：</td>"
    "<td>综合政务</td></tr>"
    "<tr><td>发布机构：</td><td>{site}</td><td>发布日期：</td><td>{day}</td></tr>|"
    "<tr><td>信息分类</td><td>通知公告</td><td>发布日期</td><td>{day}</td></tr>"
    "<tr><td>公开方式</td><td>主动公开</td><td>有效性</td><td>有效</td></tr>",
    "attachment": "附件：|附件1：|附件下载：|",
    "term": "资金来源：自筹资金|联系人：陈老师|联系电话：0000-0000000|预算金额：86万元|"
    "截止时间：{day}|开标地点：二楼会议室|特此通知。|代理机构：{site}",
    "comments": "网友评论|最新评论|评论（3）|留言",
    "reader": "匿名网友|游客|手机用户",
    "plain title": "招标公告|更正公告|中标结果公示|通知|采购公告|成交公告|情况通报",
    "section": "一、基本情况|采购需求|主要内容|背景|工作要求|公告信息",
    "lead-in": "具体名单如下：|现将有关项目公布如下：|其编号和名称如下：|办理步骤：|"
    "本次发布的文件包括：|经审查，以下单位符合条件：|报名方式如下。|各标段情况见下表。",
    "closing": "特此公告。|特此通知。|以上内容自发布之日起施行。|如有异议，请在公示期内提出。",
    "clause": "免责声明：|版权所有：|声明：|相关新闻：|分享至：|温馨提示：|下一条：|注：",
    "notes": "注释|注|参考文献|备注",
    "read more": "相关阅读：|延伸阅读：|推荐：|【相关报道】|点击查看：|另见：",
    "pitch": "想第一时间获取本地资讯？|更多精彩内容，尽在{site}。|喜欢这篇文章吗？|"
    "每天早上，把重要新闻送到您的邮箱。|海量资讯，精准解读。",
    "call": "点击下载客户端|关注我们的微信公众号|立即订阅|点击进入专题|加入读者群|免费注册会员",
    "call's end": "，不错过任何更新。|。|，获取更多资讯。|！|",
    "person": "王明|李华|陈思远|赵敏",
    "biography": "系{site}记者，长期关注能源与交通领域。|，专栏作家，著有多部作品，现居上海。|"
    "，资深编辑，从事财经报道十余年。",
}
ENGLISH = {
    "site": "The Harbour Post|City Council|Daily Ledger|Field Notes|Northern Times",
    "menu": "Home|News|World|Business|Sport|Culture|About|Contact|Opinion|Subscribe|Log in|Archive",
    "here": "You are here: |",
    "clock": "Today is {day}|Tuesday, {day}|{day}",
    "byline": "Published {day}|By Staff Reporter, {day}|{day}|Posted on {day} by admin|"
    "{day} 09:30 Source: {site}|Published: {day} · 4 min read",
    "credit": "By Staff Writer|Source: {site}|5 min read",
    "tools": "Share this article|Share on Facebook Twitter Email|Print Save Share|Follow us|"
    "Sign up for our newsletter|Tags: news, local|12 comments|Scan the QR code to get our app",
    "advert": "Advertisement|Sponsored: save 50% on your first order today!|"
    "Advert: subscribe now and get three months free.|Story continues below|"
    "Get the day's top stories by email.|Sign up for our free weekly newsletter.",
    "related": "Related articles|Read more|Most read|You may also like|Latest news|Related",
    "previous": "Previous: |Previous article: ",
    "next": "Next: |Next article: ",
    "pager": "Previous 1 2 3 Next|Page 1 of 9|Next page|Older posts",
    "legal": "Disclaimer: the content of this site is for general information only.|"
    "We accept no liability for any loss that arises from its use.|"
    "No part of this site may be reproduced without written permission.|"
    "We use cookies to improve your experience, and by continuing you accept our privacy policy.|"
    "The views expressed are those of the authors and not of the publisher.",
    "footer": "© 2023 {site}. All rights reserved.|Privacy policy Terms of use|Copyright {site}",
    "nothing": "404 Not Found|The page you requested could not be found.|Sign in|Username|Password|"
    "Forgot your password?|Please log in to continue.|403 Forbidden|Something went wrong.|"
    "Sorry, this page does not exist or has been moved.|Please enable JavaScript.|Loading…",
    "about": "About us|About the author|Our mission|Editor's pick",
    "attachment": "Download: |Attachment: |",
    "comments": "Comments|3 responses|Join the discussion|What readers say",
    "reader": "Guest|Anonymous|A reader says:",
    "plain title": "Public notice|Press release|Correction|Release notes",
    "section": "Overview|What happened|Key points|Introduction|Details",
    "lead-in": "The full list is as follows:|To apply:|These were approved last month:|"
    "Follow these steps:|The following documents are affected:|How to take part:|"
    "The results are shown below.|You will need to:|The winners are:",
    "closing": "The list is reviewed every year.|All of them take effect at once.|"
    "Objections must be made in writing.",
    "clause": "Disclaimer: |Note: |Copyright © |Next story: |Warning: |Photo by: |Important: ",
    "notes": "Notes|Footnotes|References|Endnotes",
    "read more": "Read more: |READ MORE: |Related: |RELATED: |See also: |Also read: |MORE: |"
    "Watch: |Lesen Sie auch: |Mehr zum Thema: |À lire aussi : |Lee también: |Leggi anche: |"
    "Czytaj także: |Zobacz: |Читайте также: |Διαβάστε επίσης: |Leia também: ",
    "pitch": "Want the day's top stories by email?|Enjoyed this article?|Stay up to date.|"
    "Get the best of {site} in your inbox every week.|Our journalism depends on readers like you.|"
    "Do you have a story for us?|For the latest news and breaking alerts,|Like what you read?|"
    "Don't miss the stories that shape your town.|Independent reporting costs money.|"
    "Sie möchten nichts verpassen?|Vous avez aimé cet article ?|¿Quieres recibir más noticias?",
    "call": "Sign up for our newsletter|Subscribe today|Download our free app|Become a member|"
    "Follow us on Facebook and Instagram|Click here to join our WhatsApp channel|Support {site}|"
    "Make a donation|Listen to our podcast|Register for free|Get our daily briefing|"
    "Abonnieren Sie unseren Newsletter|Abonnez-vous|Suscríbete a nuestro boletín",
    "call's end": ".|!| and never miss a story.| to get updates from {site}.| here.| now.|"
    " for as little as $1 a month.| and we will send you the headlines each morning.",
    "person": "Mara Lindqvist|Tom Okafor|Priya Nair|Jonas Weber|Claire Dubois|Luis Ortega",
    "biography": "is a reporter at {site}, covering transport, housing and local government.|"
    "is a freelance writer based in Leeds. Her work has appeared in several national papers.|"
    "has written about science for {site} since 2015. Follow him on Twitter.|"
    "is the author of three books and teaches history at the university.|"
    "joined {site} as an editor after ten years in radio. Email her with tips.|"
    "ist Redakteur im Ressort Wirtschaft und schreibt vor allem über Handel und Industrie.|"
    "arbeitet seit 2012 als Reporterin und berichtet aus dem Rathaus.|"
    "est journaliste au service politique et couvre les collectivités locales.|"
    "es redactor de la sección de economía y escribe sobre empresas y empleo.|"
    "è giornalista e si occupa di cronaca e ambiente.",
}
# Class names by role. Made-up pages also use meaningless names, and none.
NAMES = {
    "menu": "nav|menu|navbar|top|header",
    "here": "crumb|breadcrumb|position|location|path",
    "clock": "clock|today|top|topbar|date",
    "title": "title|tit|headline|article-title|bt",
    "byline": "info|meta|byline|date|source|time|sub",
    "body": "content|article-body|text|con|zoom|TRS_Editor|detail|body|entry-content|txt|part|"
    "more|rest|continued",
    "article": "main|article|detail|wrap|container|content|box|post",
    "tools": "share|tools|qrcode|editor|print|ewm",
    "advert": "ad|advert|ads|banner|promo|newsletter|subscribe",
    "related": "related|side|sidebar|hot|recommend|links",
    "files": "attachments|fujian|files|download|annex|fj",
    "comments": "comments|comment|reply|pinglun",
    "pager": "page|pager|pagination|prev-next",
    "legal": "disclaimer|statement|copyright|notice|tips|legal",
    "footer": "footer|foot|bottom|copyright",
    "about": "about|intro|side|widget|profile",
    "notes": "footnotes|notes|endnotes|references|fn-list",
    "feed": "live|live-feed|liveblog|updates|timeline|ticker|live-posts",
    "entry": "entry|update|post|live-entry|item|block",
    "biography": "author-bio|author-box|about-author|bio|authorinfo|autor|autorenkasten|auteur|"
    "writer-profile|contributor|author|autoreninfo|sobre-autor|byline-bio|zuozhe|vita",
    "gallery": "gallery|slideshow|carousel|photo-gallery|slider|galerie|bildergalerie|swiper|"
    "in-pictures|album",
    "list": "list|news-list|content|items|main",
}
